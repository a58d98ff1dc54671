// 1,000 WebSocket clients follow one run.
import { settledRun, startRun } from '../../support/scenario.ts';
import { percentile } from '../support/latency.ts';
import { report } from '../support/measure.ts';
import { scaled, withProvider } from '../support/workload.ts';

/** The machine's drift between two runs can be larger than what the subscribers cost. */
const PAIRS = 5;

async function follow(api, evaluation, count) {
  const id = await startRun(api, evaluation);
  const query = `subscription { runProgress(runId: "${id}") { status done total } }`;
  const toldAt = await Promise.all(
    Array.from({ length: count }, () => api.subscribe(query).ended.then(() => Date.now())),
  );
  const { createdAt, finishedAt } = await settledRun(api, id, 'createdAt finishedAt');
  return {
    ms: Date.parse(finishedAt) - Date.parse(createdAt),
    lagMs: Math.max(...toldAt) - Date.parse(finishedAt),
  };
}

export default function subscribers() {
  return withProvider({ inFlight: 64 }, async ({ api, workload }) => {
    await follow(api, await workload({ rows: scaled(2000) }), 1);
    const evaluation = await workload({ rows: scaled(20_000) });
    const lags: number[] = [];
    const slowdowns: number[] = [];
    for (let pair = 0; pair < PAIRS; pair++) {
      const alone = await follow(api, evaluation, 1);
      const watched = await follow(api, evaluation, 1000);
      lags.push(watched.lagMs);
      slowdowns.push(100 * (watched.ms / alone.ms - 1));
    }
    report('From the end of the run until the last of 1,000 is told: worst', Math.max(...lags), 'ms');
    report('The run is slowed by: median', percentile(slowdowns, 0.5), '%');
  });
}
