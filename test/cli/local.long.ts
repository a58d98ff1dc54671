import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isAlive } from '#cli/local/processes';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { LocalStackProcess } from '../support/local-stack.ts';
import { addEvaluation, addProvider, startRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';
import { ending, questions, useWorkspace } from './support.ts';

const provider = useProvider();
const here = useWorkspace();
const stacks: LocalStackProcess[] = [];
afterEach(() => Promise.all(stacks.splice(0).map((stack) => stack.dispose())));

function startStack(env = {}) {
  stacks.push(new LocalStackProcess());
  return stacks.at(-1)!.start(env);
}

const runCount = async ({ api }) => (await api.ask('{ runs { totalCount } }')).totalCount;

it('runs the OCR benchmark on the first start alone, and never with the judge', async () => {
  const env = { ASSAY_FIRST_RUN: 'on', ASSAY_JUDGE_MODEL: 'sim/judge' };
  const stack = await startStack();
  await addProvider(stack.api, provider, { name: 'sim' });
  await stack.stop();
  await stack.start(env);
  await eventually(() => stack.output.includes('beats it'), 200_000);
  expect(stack.output).toMatch(/Assay is ready.*tesseract\/eng\+fra +0\.9\d\d .*6\/6/s);
  await stack.stop();
  await stack.start(env);
  expect(await here.launch(['status'], { ASSAY_DATA_DIR: stack.folder }).ended).toEqual(
    ending(0, { stdout: /1 run\n/ }),
  );
  expect(provider.calls).toEqual([]);
}, 400_000);

it('runs nothing on a first start whose default model could cost money', async () => {
  const stack = await startStack({ ASSAY_FIRST_RUN: 'on', ASSAY_DEFAULT_MODEL: 'sim/model' });
  await eventually(() => statSync(`${stack.folder}/first-start.json`, { throwIfNoEntry: false }));
  await here.launch(['status'], { ASSAY_DATA_DIR: stack.folder }).ended;
  expect(await runCount(stack)).toBe(0);
});

it('starts the local stack for a run, and keeps it until a second command has finished with it', async () => {
  here.write({ 'cases.csv': questions(1) });
  const held = new Map();
  provider.script = (call) => new Promise((resolve) => held.set(call.model, () => resolve(knowItAll(call))));
  const launch = (model) =>
    here.launch([
      'run',
      'cases.csv',
      '--provider',
      `sim=${provider.url}`,
      '-m',
      `sim/${model}`,
      '--scorer',
      'exact',
    ]);
  const host = launch('host');
  await eventually(() => held.has('host'), 110_000);
  const guest = launch('guest');
  await eventually(() => held.has('guest'));
  held.get('host')();
  await eventually(() => host.output.stderr.includes('Another `assay` command'));
  held.get('guest')();
  expect(await Promise.all([host.ended, guest.ended])).toEqual([ending(0), ending(0)]);
  expect(await here.assay('status')).toEqual(ending(1, { stdout: /not running/ }));
}, 240_000);

it('goes on with no unfinished run for a command that only reads, and has one that runs wait its turn', async () => {
  const stack = await startStack({ ASSAY_RUNNERS: '0' });
  const models = [`${await addProvider(stack.api, provider)}/model`];
  await startRun(stack.api, await addEvaluation(stack.api, { entries: 1, models }));
  await stack.stop();
  const env = { ASSAY_DATA_DIR: stack.folder };
  // The export lasts until its pipe is read.
  execFileSync('mkfifo', [here.path('pipe.csv')]);
  const reader = here.launch(['export', 'latest', '-o', 'pipe.csv'], env);
  await eventually(() => existsSync(`${stack.folder}/run/access.json`), 110_000);
  const resumer = here.launch(['resume'], env);
  await eventually(() => resumer.output.stderr.includes('Waiting'));
  expect(Object.keys(stack.pids)).not.toContain('runner-1');
  expect(provider.calls).toEqual([]);
  await readFile(here.path('pipe.csv'));
  expect(await Promise.all([reader.ended, resumer.ended])).toEqual([
    ending(0),
    ending(0, { stdout: /1\/1/ }),
  ]);
}, 240_000);

it('leaves no server behind after Ctrl-C, whether the stack was still starting or the run was under way', async () => {
  here.write({ 'cases.csv': questions(1) });
  provider.script = () => undefined;
  const args = `run cases.csv --provider sim=${provider.url} -m sim/model --scorer exact`.split(' ');
  for (const isTime of [
    () => existsSync(here.path('data/run/gateway.pid')),
    () => provider.calls.length > 0,
  ]) {
    const { child, ended } = here.launch(args);
    await eventually(isTime, 110_000);
    const servers = Object.values<any>(here.json('data/run/children.json'));
    expect(servers.filter(isAlive).length).toBeGreaterThan(2);
    child.kill('SIGINT');
    expect(await ended).toEqual(ending(130));
    expect(servers.filter(isAlive)).toEqual([]);
  }
}, 240_000);

it('backs up a running and a stopped Assay, and restores runs, documents and provider keys', async () => {
  const stack = await startStack();
  const on =
    (folder) =>
    (...args) =>
      here.launch(args, { ASSAY_DATA_DIR: folder }).ended;
  const [original, copy] = [on(stack.folder), on(here.path('copy'))];
  await addProvider(stack.api, provider, { name: 'sim', apiKey: 'stored-key' });
  here.write({ 'note.txt': 'a kept note', 'notes.csv': 'prompt,attachments,expected\nq1,note.txt,a1\n' });
  expect(await original('run', 'notes.csv', '-m', 'sim/model', '--scorer', 'contains')).toEqual(ending(0));

  expect(await original('backup', 'live.tgz')).toEqual(ending(0));
  expect(statSync(here.path('live.tgz')).mode & 0o777).toBe(0o600);
  expect(await original('restore', 'live.tgz', '--replace')).toEqual(
    ending(2, { stderr: /already running/ }),
  );
  await stack.stop();
  expect(await original('backup', 'stopped.tgz')).toEqual(ending(0));

  expect(await copy('restore', 'stopped.tgz')).toEqual(ending(0));
  expect(await copy('restore', 'live.tgz')).toEqual(ending(2, { stderr: /already holds data/ }));
  expect(await copy('restore', 'live.tgz', '--replace')).toEqual(ending(0, { stdout: /earlier data is in/ }));
  here.write({ 'cut.tgz': here.bytes('live.tgz').subarray(0, -2000) });
  for (const file of ['cut.tgz', 'notes.csv']) {
    expect(await copy('restore', file, '--replace')).toEqual(
      ending(2, { stderr: /damaged, or is not a backup/ }),
    );
  }

  provider.reset();
  expect(
    await copy(
      'run',
      'notes.csv',
      '--baseline',
      'latest',
      '--on-inconclusive',
      'pass',
      '-m',
      'sim/model',
      '--scorer',
      'contains',
    ),
  ).toEqual(ending(0, { stdout: /version 1/ }));
  expect(provider.calls).toMatchObject([
    { prompt: expect.stringContaining('a kept note'), headers: { authorization: 'Bearer stored-key' } },
  ]);
}, 400_000);
