// The same number of judged results in other shapes than two long lanes, on a runner that has already done a run.
import { readRun, startRun } from '../../support/scenario.ts';
import { eventually } from '../../support/wait.ts';
import { timesToEvent } from '../support/latency.ts';
import { memoryOf, report, timed, timeRun } from '../support/measure.ts';
import { scaled, withProvider } from '../support/workload.ts';

const named = (count) => Array.from({ length: count }, (_, at) => `m${at}`);

export default function runShapes() {
  return withProvider({ inFlight: 64 }, async ({ stack, api, workload }) => {
    const reportRate = async (shape, options) =>
      report(shape, (await timeRun(api, await workload(options))).rate, 'results/s');
    await timeRun(api, await workload({ rows: scaled(2000) }));

    await reportRate('One candidate', { rows: scaled(5000), models: ['a'] });
    await reportRate('100 candidates', { rows: scaled(50), models: named(100) });
    await reportRate('100 trials', { rows: scaled(25), trials: 100 });

    const small = await workload({ rows: 5 });
    const count = scaled(200);
    const { ms } = await timed(() => Promise.all(Array.from({ length: count }, () => timeRun(api, small))));
    report(`${count} runs of five rows at once`, (1000 * count) / ms, 'runs/s');

    for (const candidates of [100, 1000]) {
      const wide = await startRun(api, await workload({ rows: scaled(5000), models: named(candidates) }));
      const times = await timesToEvent(api, small, 5);
      report(`Five rows, as a run of ${candidates} candidates starts: worst of 5`, Math.max(...times), 'ms');
      await eventually(async () => (await readRun(api, wide, 'done')).done > scaled(10_000), 120_000);
      report("  the runner's peak memory", memoryOf(stack.pids['runner-1']), 'MB');
      await api.ask(`mutation { cancelRun(id: "${wide}") { id } }`);
    }
  });
}
