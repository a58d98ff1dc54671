// Runners that are each held to 16 calls of 100 ms, so that neither the CPU nor the provider is the limit.
import { report, timeRun } from '../support/measure.ts';
import { scaled, withProvider } from '../support/workload.ts';

export default async function runners() {
  let single = 0;
  for (const count of [1, 2, 4]) {
    const env = { ASSAY_RUNNERS: String(count), ASSAY_RUNNER_CONCURRENCY: '16' };
    const { rate } = await withProvider({ inFlight: 1000, env }, async ({ api, workload }) =>
      timeRun(api, await workload({ rows: scaled(800 * count), prefix: 'slow-100-', judged: false })),
    );
    single ||= rate;
    report(`${count} runner${count > 1 ? 's' : ''}`, rate, `results/s (${(rate / single).toFixed(2)} ×)`);
  }
}
