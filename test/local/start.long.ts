import { once } from 'node:events';
import { createServer } from 'node:net';
import { startTimeOf } from '#cli/local/processes';
import { LocalStackProcess } from '../support/local-stack.ts';
import { addDataset } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const stack = new LocalStackProcess();
afterAll(() => stack.dispose());

const alive = (pids) => Object.values<number>(pids).filter((pid) => startTimeOf(pid));
const readDataset = (id) => stack.api.ask(`{ dataset(id: "${id}") { entryCount } }`);

async function refusalWith(env) {
  const other = await new LocalStackProcess().launch(env);
  const status = await other.exited;
  await other.dispose();
  return { status, lines: other.output.trim().split('\n') };
}

it('starts, restarts what dies, refuses a second start, recovers from kill -9 and leaves no orphan', async () => {
  await stack.start();
  const dataset = await addDataset(stack.api, 3);
  expect(Object.keys(stack.pids)).toEqual(
    expect.arrayContaining(['postgres', 'redis', 'gateway', 'runner-1']),
  );

  expect(await refusalWith({ ASSAY_DATA_DIR: stack.folder })).toEqual({
    status: 1,
    lines: [expect.stringContaining('already running')],
  });

  for (const name of ['gateway', 'postgres']) process.kill(stack.pids[name], 'SIGKILL');
  expect(await eventually(() => readDataset(dataset).catch(() => null))).toEqual({ entryCount: 3 });

  const orphaned = stack.pids;
  await stack.stop('SIGKILL');
  await stack.start();
  expect(alive(orphaned)).toEqual([]);
  expect(await readDataset(dataset)).toEqual({ entryCount: 3 });

  const running = stack.pids;
  expect(await stack.stop('SIGINT')).toBe(0);
  expect([alive(running), stack.pids]).toEqual([[], {}]);
}, 240_000);

it('says in one line that the port is taken', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const refused = await refusalWith({ ASSAY_PORT: String((server.address() as any).port) });
  server.close();
  expect(refused).toEqual({ status: 1, lines: [expect.stringMatching(/is in use.*ASSAY_PORT/)] });
});

it.each([
  ['ASSAY_PORT', 'eighty'],
  ['DATABASE_URL', 'mysql://me:canary@127.0.0.1/db'],
  ['S3_URL', 'http://127.0.0.1:9'],
])('says in one line that %s is wrong', async (name, value) => {
  const refused = await refusalWith({ [name]: value });
  expect(refused).toEqual({ status: 1, lines: [expect.stringContaining(name)] });
  expect(refused.lines[0]).not.toContain('canary');
});
