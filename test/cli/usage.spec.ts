import { existsSync } from 'node:fs';
import { freePort } from '#cli/local/ports';
import { ending, questions, useWorkspace } from './support.ts';

const here = useWorkspace();
beforeAll(() => here.write({ 'cases.csv': questions(1) }));

const COMMANDS = [
  'run',
  'start',
  'status',
  'runs',
  'compare',
  'report',
  'resume',
  'import',
  'export',
  'backup',
  'restore',
];

it.each(COMMANDS)('gives help with examples for %s', async (command) => {
  expect(await here.assay(command, '--help')).toEqual(
    ending(0, { stdout: new RegExp(`Examples:\\n  assay ${command}`) }),
  );
});

it('loads no library but commander for --help', async () => {
  here.write({
    'trace.mjs': `import { registerHooks } from 'node:module';
      registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`,
  });
  const { stderr } = await here.launch(['run', '--help'], { NODE_OPTIONS: '--import ./trace.mjs' }).ended;
  expect(new Set(stderr.match(/(?<=node_modules\/)[^/]+/g))).toEqual(new Set(['commander']));
});

it.each([
  ['run cases.csv', /Name a model/],
  ['run absent.csv -m a/b', /no file absent\.csv/],
  ['run cases.csv -m a/b --rows 5-1', /lower number first/],
  ['run cases.csv -m a/b --min-pass-rate 90', /from 0 to 1/],
  ['run cases.csv -m a/b --scorer exakt', /no scorer "exakt"/],
  ['run cases.csv -m a/b --provider localhost:11434', /NAME=URL/],
  ['run cases.csv --modle a/b', /Did you mean --model/],
  ['backup', /no data in/],
])('refuses `%s` with status 2, and starts no server', async (line, stderr) => {
  expect(await here.assay(...line.split(' '))).toEqual(ending(2, { stderr }));
  expect(existsSync(here.path('data'))).toBe(false);
});

it('says when there is no server, and needs a key for a named one', async () => {
  expect(await here.assay('status')).toEqual(ending(1, { stdout: /not running/ }));
  const ASSAY_URL = `http://127.0.0.1:${await freePort()}`;
  expect(await here.launch(['runs'], { ASSAY_URL }).ended).toEqual(
    ending(2, { stderr: /ASSAY_API_KEY must hold a key/ }),
  );
  expect(await here.launch(['runs'], { ASSAY_URL, ASSAY_API_KEY: 'dummy' }).ended).toEqual(
    ending(2, { stderr: /^assay: Cannot reach Assay at .*ECONNREFUSED.*\n$/ }),
  );
});
