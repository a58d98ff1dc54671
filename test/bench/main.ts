// `npm run bench [NAME…]`: runs the benchmarks in cases/, or those named. docs/performance.md has the method.
import { readdirSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { basename, join } from 'node:path';

const all = readdirSync(join(import.meta.dirname, 'cases')).map((file) => basename(file, '.ts'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". They are: ${all.join(', ')}.`);
  process.exit(1);
}

console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`,
);
for (const name of chosen) {
  console.log(`\n${name}`);
  await (await import(`./cases/${name}.ts`)).default();
}
process.exit(0);
