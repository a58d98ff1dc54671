// `npm run check`: everything that CI verifies without running the product.
import { spawnSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { schemaKeepsItsPromises } from '../api/schema-rules.ts';

const succeeds = (tool, ...args) =>
  spawnSync(`node_modules/.bin/${tool}`, args, { stdio: 'inherit' }).status === 0;

function schemaIsCurrent() {
  const { stdout } = spawnSync(process.execPath, ['dist/apps/gateway/src/print-schema.js'], {
    encoding: 'utf8',
  });
  if (stdout === readFileSync('schema.graphql', 'utf8')) return true;
  console.error('schema.graphql is out of date. Run `npm run schema`.');
  return false;
}

/** tsc leaves the `.ts` on an `import()` inside a decorated class, which would fail only when that line runs. */
function lazyImportsResolve() {
  const broken = globSync('dist/**/*.js').filter((file) =>
    /import\([^)]*\.tsx?['"]\)/.test(readFileSync(file, 'utf8')),
  );
  for (const file of broken)
    console.error(`${file} imports a .ts file. Move that import() out of its class.`);
  return broken.length === 0;
}

const checks = {
  format: () => succeeds('prettier', '--check', '--log-level', 'warn', '.'),
  lint: () => succeeds('oxlint', '--type-aware', '--deny-warnings'),
  types: () =>
    succeeds('tsc', '-p', 'tsconfig.build.json', '--noEmit', '--tsBuildInfoFile', '.cache/types.tsbuildinfo'),
  imports: () => succeeds('depcruise', 'apps', 'libs') && lazyImportsResolve(),
  unused: () => succeeds('knip', '--no-config-hints'),
  schema: schemaIsCurrent,
  generated: () =>
    spawnSync(process.execPath, ['apps/cli/generate.ts', '--check'], { stdio: 'inherit' }).status === 0,
  api: schemaKeepsItsPromises,
};

const chosen = process.argv.slice(2);
let failures = 0;
for (const [name, check] of Object.entries(checks)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const passed = check();
  console.log(`${passed ? 'ok    ' : 'FAILED'} ${name}`);
  if (!passed) failures++;
}
process.exit(failures > 0 ? 1 : 0);
