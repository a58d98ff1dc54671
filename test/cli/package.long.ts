import { execFile } from 'node:child_process';
import { globSync } from 'node:fs';
import { promisify } from 'node:util';
import { useProvider } from '../providers/simulated-provider.ts';
import { ending, questions, useWorkspace } from './support.ts';

const provider = useProvider();
const here = useWorkspace();

const npm = (...args) => promisify(execFile)('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error']);

beforeAll(async () => {
  await npm('pack', '--pack-destination', here.folder);
  const [tarball] = globSync(here.path('assay-*.tgz'));
  await npm('install', '--global', '--prefix', here.path('installed'), '--prefer-offline', tarball);
  here.command = [here.path('installed/bin/assay')];
  // A cache of compiled code is kept by path, and these paths are never seen again.
  here.env = { NODE_COMPILE_CACHE: undefined };
}, 900_000);

it('turns a CSV into a report in one command, from the tarball, outside the checkout', async () => {
  here.write({ 'cases.csv': questions(5) });
  const models = ['--provider', `sim=${provider.url}`, '--model', 'sim/model', '--judge', 'sim/judge'];
  const outputs = ['--report', 'report.html', '--junit', 'junit.xml', '--json', 'run.json'];
  expect(await here.assay('run', 'cases.csv', ...models, ...outputs)).toEqual(
    ending(0, { stdout: /sim\/model +1\.000/ }),
  );
  expect(here.read('report.html')).toContain('sim/model');
}, 240_000);

it('ships the seed documents and the OCR engine', async () => {
  expect(await here.assay('run', 'OCR benchmark', '--json', 'ocr.json')).toEqual(ending(0));
  const [summary] = here.json('ocr.json').run.summaries;
  expect(summary.counted).toBe(6);
  expect(summary.meanScore).toBeGreaterThan(0.8);
}, 400_000);
