// 5,000 rows × 2 models, judged, 64 calls in flight, against an instant provider. NO_PROMPTFOO=1 skips the rival.
import { memoryOf, report, timeRun, withStack } from '../support/measure.ts';
import { promptfooRate } from '../support/promptfoo.ts';
import { startProviderProcess } from '../support/provider-process.ts';
import { judgedEvaluation } from '../support/workload.ts';

const WORK = { rows: 5000, inFlight: 64 };

export default async function throughput() {
  const provider = await startProviderProcess();
  const rate = await withStack(async (stack) => {
    const run = await timeRun(stack.api, await judgedEvaluation(stack.api, provider, WORK));
    report('Assay, from startRun to COMPLETED', run.rate, 'judged results/s');
    report("The runner's peak memory", memoryOf(stack.pids['runner-1']), 'MB');
    return run.rate;
  });
  provider.stop();

  const rival = process.env.NO_PROMPTFOO ? null : await promptfooRate(WORK);
  if (rival === null) return report('promptfoo 0.126 (needs `unshare` and `ip`)', 'skipped');
  report('promptfoo 0.126, without its start-up', rival, 'judged results/s');
  report('Assay against promptfoo', rate / rival, '×');
}
