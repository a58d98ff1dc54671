// A provider that allows 50 requests a second and says so only by 429s, to an Assay with no limit configured.
import { setTimeout as sleep } from 'node:timers/promises';
import { knowItAll, SimulatedProvider } from '../../providers/simulated-provider.ts';
import { addEvaluation, addProvider } from '../../support/scenario.ts';
import { report, timeRun, withStack } from '../support/measure.ts';

const LIMIT = 50;
const CALLS = Math.ceil(2000 * Number(process.env.BENCH_SCALE ?? 1));

function tokenBucket() {
  let [level, last] = [LIMIT, 0];
  return (now) => {
    [level, last] = [Math.min(LIMIT, level + ((now - last) * LIMIT) / 1000), now];
    return level >= 1 && level-- > 0;
  };
}

function slidingWindow() {
  const times: number[] = [];
  return (now) => now - (times.at(-LIMIT) ?? -Infinity) >= 1000 && times.push(now) > 0;
}

const PROVIDERS = [
  ['Token bucket, bare 429s', tokenBucket, {}],
  ['Sliding window, with Retry-After: 1', slidingWindow, { 'retry-after': '1' }],
] as const;

export default async function unstatedLimit() {
  await withStack(
    async ({ api }) => {
      for (const [label, limiter, headers] of PROVIDERS) {
        const accepts = limiter();
        const provider = await new SimulatedProvider().start((call) =>
          accepts(call.at)
            ? sleep(200, knowItAll(call))
            : { status: 429, headers, body: 'Too many requests' },
        );
        const name = await addProvider(api, provider, { maxConcurrency: null });
        const run = await timeRun(api, await addEvaluation(api, { entries: CALLS, models: [`${name}/m`] }));
        report(`${label}: share of the limit used`, (100 * run.rate) / LIMIT, '%');
        report(`${label}: calls refused`, 100 * (1 - CALLS / provider.calls.length), '%');
        await provider.stop();
      }
    },
    { ASSAY_RUNNERS: '2' },
  );
}
