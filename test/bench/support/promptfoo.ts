// promptfoo on the same work. It sends an event even with telemetry off, so it runs with no network but loopback.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cacheFolder, IS_ROOT } from '../../../apps/cli/bootstrap/places.js';
import { step } from '../../../apps/cli/bootstrap/steps.js';
import { startProviderProcess } from './provider-process.ts';
import { questionsCsv } from './workload.ts';

const HOME = join(cacheFolder(), 'promptfoo-0.126');
const PROGRAM = join(HOME, 'node_modules/.bin/promptfoo');
const ISOLATED = [IS_ROOT ? '-n' : '-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** Judged results a second, leaving out its start-up. Null where it cannot be cut off from the network. */
export async function promptfooRate({ rows, inFlight, prefix = '' }) {
  if (spawnSync('unshare', [...ISOLATED, 'true']).status !== 0) return null;
  if (!existsSync(PROGRAM)) {
    await step('Installing promptfoo 0.126, outside the project', [
      'npm',
      'install',
      '--prefix',
      HOME,
      'promptfoo@0.126',
    ]);
  }
  const inside = [process.execPath, import.meta.filename, JSON.stringify({ rows, inFlight, prefix })];
  return Number(execFileSync('unshare', [...ISOLATED, ...inside], { encoding: 'utf8' }));
}

function timeEval(folder, url, { rows, inFlight, prefix }) {
  const model = (name) => ({
    id: `openai:chat:${prefix}${name}`,
    config: { apiBaseUrl: url, apiKey: 'dummy' },
  });
  const config = {
    prompts: ['Answer briefly: {{question}}'],
    providers: [model('a'), model('b')],
    defaultTest: {
      options: { provider: model('judge') },
      assert: [{ type: 'llm-rubric', value: 'Says: {{gold}}' }],
    },
    tests: 'file://questions.csv',
  };
  writeFileSync(join(folder, 'questions.csv'), questionsCsv(rows));
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
  };
  const flags = ['--no-cache', '--no-table', '--no-progress-bar', '--no-share', '-j', String(inFlight)];
  const started = performance.now();
  // It exits with an error unless every result passed.
  execFileSync(PROGRAM, ['eval', '-c', 'config.json', ...flags], {
    cwd: folder,
    env,
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  });
  return performance.now() - started;
}

if (import.meta.main) {
  const work = JSON.parse(process.argv[2]);
  const folder = mkdtempSync(join(tmpdir(), 'assay-promptfoo-'));
  const provider = await startProviderProcess();
  // The first of these also makes its database.
  const [, startUp, whole] = [1, 1, work.rows].map((rows) =>
    timeEval(folder, provider.url, { ...work, rows }),
  );
  console.log(((work.rows * 2) / (whole - startUp)) * 1000);
  provider.stop();
  rmSync(folder, { recursive: true });
}
