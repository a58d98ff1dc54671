// A provider for benchmarks, in a process of its own. Every answer is distinct, so no verdict can be shared.
// A model called `slow-200…` takes 200 ms, and `uneven…` from 50 ms to 10 s. One that ends in `judge` gives verdicts.
// It shares the cores with what it measures, so it does far less for a call than the tests' provider does.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { completion } from '../../providers/simulated-provider.ts';

export async function startProviderProcess() {
  const child = fork(import.meta.filename);
  const [url] = await once(child, 'message');
  /** Since it was last asked: when the first and last calls began, and the mean number in flight between them. */
  const activity = async () => {
    child.send('activity');
    return (await once(child, 'message'))[0];
  };
  return { url, activity, stop: () => child.kill() };
}

/** Spread evenly on a log scale, and the same in every run. */
const unevenMs = (call) => 50 * 200 ** ((call * 0.618_033_988_75) % 1);

if (import.meta.main) {
  let answers = 0;
  let [firstAt, lastAt] = [0, 0];
  let waits: number[][] = [];

  const answer = ({ model, messages }, response) => {
    lastAt = Date.now();
    firstAt ||= lastAt;
    const content = model.endsWith('judge')
      ? '{"reasoning":"It matches.","reason":"It matches.","pass":true,"score":1}'
      : `This is answer number ${++answers}, which no other call has given.`;
    const reply = JSON.stringify(completion({ model, prompt: messages.at(-1).content }, { content }));
    const send = () => response.setHeader('content-type', 'application/json').end(reply);
    const delay = model.startsWith('uneven')
      ? unevenMs(waits.length)
      : Number(/^slow-(\d+)/.exec(model)?.[1]);
    if (!delay) return send();
    waits.push([lastAt, lastAt + delay]);
    return setTimeout(send, delay);
  };
  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    let body = '';
    request.setEncoding('utf8').on('data', (text) => (body += text));
    request.on('end', () => answer(JSON.parse(body), response));
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');

  process.on('message', () => {
    const busyMs = waits.reduce((sum, [from, to]) => sum + Math.min(to, lastAt) - from, 0);
    process.send?.({ firstAt, lastAt, meanInFlight: busyMs / (lastAt - firstAt) });
    [firstAt, waits] = [0, []];
  });
  process.on('disconnect', () => process.exit(0));
  process.send?.(`http://127.0.0.1:${(server.address() as any).port}/v1`);
}
