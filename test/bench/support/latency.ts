import { setTimeout as sleep } from 'node:timers/promises';
import { timed } from './measure.ts';

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** The times of `count` tries of `work`, one after another, in milliseconds. */
export async function timesOf(count, work, restMs = 0) {
  const times: number[] = [];
  for (let turn = 0; turn < count; turn++) {
    if (restMs) await sleep(restMs);
    times.push((await timed(() => work(turn))).ms);
  }
  return times;
}

/** The times from `startRun` to the `runCompleted` event, on a subscription that is already open. */
export async function timesToEvent(api, evaluationId, count, restMs = 0) {
  const events = api.subscribe(
    `subscription { runCompleted(evaluationId: "${evaluationId}", after: "0") { runId } }`,
  );
  const times = await timesOf(
    count,
    async () => {
      const { id } = await api.mutate('startRun', { evaluationId });
      while (!events.items.some(({ runId }) => runId === id)) await sleep(1);
    },
    restMs,
  );
  await events.close();
  return times;
}
