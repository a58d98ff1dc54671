// 5,000 rows × 2 models, judged, against an instant provider and one that takes 200 ms. NO_PROMPTFOO=1 skips the rival.
import { memoryOf, report, timeRun } from '../support/measure.ts';
import { promptfooRate } from '../support/promptfoo.ts';
import { scaled, withProvider } from '../support/workload.ts';

async function race(work) {
  const rates = await withProvider(work, async ({ stack, api, workload }) => {
    const evaluation = await workload(work);
    const first = await timeRun(api, evaluation);
    report('Assay, from startRun to COMPLETED: the first run after a start', first.rate, 'judged results/s');
    const second = await timeRun(api, evaluation);
    report('  the second', second.rate, 'judged results/s');
    report("The runner's peak memory", memoryOf(stack.pids['runner-1']), 'MB');
    return { first: first.rate, second: second.rate };
  });
  const rival = process.env.NO_PROMPTFOO ? null : await promptfooRate(work);
  report('promptfoo 0.126, without its start-up', rival ?? 'skipped', 'judged results/s');
  return { ...rates, rival };
}

export default async function throughput() {
  console.log(' An instant provider, 64 in flight');
  const instant = await race({ rows: scaled(5000), inFlight: 64 });
  if (instant.rival) report("Assay's first run against promptfoo", instant.first / instant.rival, '×');

  console.log(' 200 ms a call, 512 in flight');
  const slow = await race({ rows: scaled(5000), inFlight: 512, prefix: 'slow-200-' });
  const limit = 512 / 0.2 / 2;
  report("Share of the provider's limit: Assay's first run", (100 * slow.first) / limit, '%');
  report('  its second', (100 * slow.second) / limit, '%');
  if (slow.rival) report('  promptfoo', (100 * slow.rival) / limit, '%');
}
