// Each fault strikes in the middle of a run on two runners. The table at the end goes in docs/reliability.md.
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/wait.ts';
import { FaultRig, SLOTS } from './fault-rig.ts';

const rig = new FaultRig();
const { assay } = rig;
const table = ['| Fault | Longest stall after it | Calls repeated |', '| --- | --- | --- |'];

beforeAll(() => rig.start());
afterEach(async () => {
  if (!assay.processes.has('runner-1')) await assay.spawn('runner-1');
});
afterAll(async () => {
  await rig.stop();
  process.stderr.write(`\n${table.join('\n')}\n\n`);
});

const SERVICES = ['gateway', 'runner-1', 'runner-2'];

async function crash(name) {
  await assay.kill(name);
  await assay.spawn(name);
}

function sabotageFor(ms, sabotage) {
  rig.sabotage = sabotage;
  return sleep(ms);
}

/** `crashes` is how often calls in flight, and a round of replies that await their write, may be lost. */
const FAULTS = [
  {
    name: '`kill -9` of a runner, which stays dead',
    crashes: 1,
    fault: () => rig.untilBothRunnersWork().then(() => assay.kill('runner-1')),
  },
  {
    name: '`kill -9` of a runner, and again during recovery',
    crashes: 2,
    async fault() {
      await rig.untilBothRunnersWork();
      await assay.kill('runner-1');
      await eventually(async () => (await assay.sql('SELECT FROM run_batches WHERE takes > 1')).length > 0);
      await Promise.all([assay.spawn('runner-1'), crash('runner-2')]);
    },
  },
  { name: '`kill -9` of the gateway', crashes: 0, fault: () => crash('gateway') },
  {
    name: '`kill -9` of everything, the three stores included',
    crashes: 1,
    async fault() {
      await Promise.all(SERVICES.map((name) => assay.kill(name)));
      for (const name of ['postgres', 'redis', 'minio']) rig.signalServer(name, 'SIGKILL');
      await sleep(500);
      await rig.untilPostgresAnswers();
      await Promise.all(SERVICES.map((name) => assay.spawn(name)));
    },
  },
  {
    name: 'Redis restarts with all its data lost',
    crashes: 0,
    async fault() {
      rig.signalServer('redis', 'SIGKILL');
      await sleep(1000);
    },
  },
  {
    name: 'PostgreSQL restarts',
    crashes: 0,
    async fault() {
      rig.signalServer('postgres', 'SIGQUIT');
      await sleep(500);
      await rig.untilPostgresAnswers();
    },
  },
  {
    name: 'MinIO hangs for 12 s and then restarts',
    crashes: 0,
    withFiles: true,
    async fault() {
      rig.signalServer('minio', 'SIGSTOP');
      await sleep(12_000);
      rig.signalServer('minio', 'SIGKILL');
      await sleep(1000);
    },
  },
  {
    name: 'A runner is frozen past its lock, and then woken',
    crashes: 1,
    async fault() {
      await rig.untilBothRunnersWork();
      assay.processes.get('runner-1').kill('SIGSTOP');
      await eventually(async () => (await assay.sql('SELECT FROM run_batches WHERE takes > 1')).length > 0);
      assay.processes.get('runner-1').kill('SIGCONT');
    },
  },
  {
    name: 'SIGTERM to each runner in turn',
    crashes: 0,
    async fault() {
      await assay.kill('runner-1', 'SIGTERM');
      await Promise.all([assay.spawn('runner-1'), assay.kill('runner-2', 'SIGTERM')]);
      await assay.spawn('runner-2');
    },
  },
  {
    name: 'The provider hangs mid-body for 3 s',
    crashes: 0,
    fault: () =>
      sabotageFor(
        3000,
        ({ response }) =>
          void response.writeHead(200, { 'content-type': 'application/json' }).write('{"choices":'),
      ),
  },
  {
    name: 'The provider sends garbage for 4 s',
    crashes: 0,
    fault: () => sabotageFor(4000, () => ({ body: '<html>\0' })),
  },
  {
    name: 'The provider fails 30% of calls for 4 s',
    crashes: 0,
    fault() {
      let calls = 0;
      return sabotageFor(4000, () => calls++ % 10 < 3 && { status: 500, body: 'Oops' });
    },
  },
  {
    name: 'The provider is down for 20 s',
    crashes: 0,
    fault: () => sabotageFor(20_000, ({ response }) => void response.destroy()),
  },
];

it.each(FAULTS)('completes a run by itself: $name', async ({ name, crashes, fault, withFiles }: any) => {
  const outcome = await rig.runThrough(fault, { withFiles });
  table.push(`| ${name} | ${outcome.stallSeconds.toFixed(1)} s | ${outcome.repeated} |`);

  expect(outcome.run).toEqual({ status: 'COMPLETED', attempt: 1 });
  expect(outcome.results).toEqual(
    Array.from({ length: outcome.rows }, (_, at) => ({
      status: 'SCORED',
      score: 1,
      entry: { position: at + 1 },
    })),
  );
  expect(outcome.event.data).toMatchObject({ status: 'COMPLETED' });
  expect(outcome.stallSeconds).toBeLessThan(15);
  expect(outcome.repeatedThoughStored).toEqual([]);
  expect(outcome.repeated).toBeLessThanOrEqual(crashes * 2 * SLOTS);
});
