// A provider for benchmarks, in a process of its own. Every answer is distinct, so no verdict can be shared.
// A model called `slow-200` takes 200 ms. A model whose name ends in `judge` gives verdicts.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { SimulatedProvider } from '../../providers/simulated-provider.ts';

export async function startProviderProcess() {
  const child = fork(import.meta.filename);
  const [url] = await once(child, 'message');
  return { url, stop: () => child.kill() };
}

if (import.meta.main) {
  let answers = 0;
  const provider = new SimulatedProvider();
  provider.keepsCalls = false;
  await provider.start(({ model }) => {
    const reply = model.endsWith('judge')
      ? '{"reasoning":"It matches.","reason":"It matches.","pass":true,"score":1}'
      : `This is answer number ${++answers}, which no other call has given.`;
    const delay = Number(/^slow-(\d+)/.exec(model)?.[1]);
    return delay ? sleep(delay, reply) : reply;
  });
  process.on('disconnect', () => process.exit(0));
  process.send?.(provider.url);
}
