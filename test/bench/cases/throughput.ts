// 5,000 rows × 2 models, judged, against an instant provider and one that takes 200 ms. NO_PROMPTFOO=1 skips the rival.
import { memoryOf, report, timeRun } from '../support/measure.ts';
import { promptfooRate } from '../support/promptfoo.ts';
import { scaled, withProvider } from '../support/workload.ts';

async function race(work) {
  const rate = await withProvider(work, async ({ stack, api, workload }) => {
    const run = await timeRun(api, await workload(work));
    report('Assay, from startRun to COMPLETED', run.rate, 'judged results/s');
    report("The runner's peak memory", memoryOf(stack.pids['runner-1']), 'MB');
    return run.rate;
  });
  const rival = process.env.NO_PROMPTFOO ? null : await promptfooRate(work);
  report('promptfoo 0.126, without its start-up', rival ?? 'skipped', 'judged results/s');
  return { rate, rival };
}

export default async function throughput() {
  console.log(' An instant provider, 64 in flight');
  const instant = await race({ rows: scaled(5000), inFlight: 64 });
  if (instant.rival) report('Assay against promptfoo', instant.rate / instant.rival, '×');

  console.log(' 200 ms a call, 512 in flight');
  const slow = await race({ rows: scaled(5000), inFlight: 512, prefix: 'slow-200-' });
  const limit = 512 / 0.2 / 2;
  report("Assay's share of the provider's limit", (100 * slow.rate) / limit, '%');
  if (slow.rival) report("promptfoo's share", (100 * slow.rival) / limit, '%');
}
