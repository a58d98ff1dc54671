// What a gateway does at its start, in a process that stays up, without the seconds that the rest of a start takes.
import { fork } from 'node:child_process';
import { once } from 'node:events';

export function useStarts(assay) {
  let child;
  beforeAll(() => {
    child = fork('test/e2e/seed/start-process.ts', {
      execArgv: [],
      env: {},
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
  });
  afterAll(() => child.kill());

  async function ask(task, env = {}, replicas = 1) {
    child.send({ task, env: { ...assay.env, ...env }, replicas });
    const [reply] = await once(child, 'message');
    if (reply !== 'done') throw new Error(reply);
  }
  return {
    seed: (folder, replicas) => ask('seed', { ASSAY_SEED_DIR: folder }, replicas),
    sweep: () => ask('sweep'),
  };
}
