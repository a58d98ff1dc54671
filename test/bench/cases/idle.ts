// The local stack with nothing to do, and its quickest run.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, timesToEvent } from '../support/latency.ts';
import { report, timed } from '../support/measure.ts';
import { withProvider } from '../support/workload.ts';

const WATCH_MS = 20_000;
/** Longer than a spare connection to PostgreSQL or to a provider is kept. */
const REST_MS = 12_000;
const read = (file) => readFileSync(`/proc/${file}`, 'utf8');
const threadsOf = (pid) => readdirSync(`/proc/${pid}/task`).map((thread) => `${pid}/task/${thread}`);

function treeOf(pid) {
  const children = threadsOf(pid).flatMap((thread) => read(`${thread}/children`).split(' ').filter(Boolean));
  return [pid, ...children.flatMap(treeOf)];
}

/** Proportional set size, which counts the pages that processes share once. */
const megabytesOf = (pid) => Number(/Pss:\s+(\d+)/.exec(read(`${pid}/smaps_rollup`))?.[1]) / 1000;

const cpuMsByThread = (pids) =>
  new Map<string, number>(
    pids.flatMap(threadsOf).map((thread) => [thread, Number.parseInt(read(`${thread}/schedstat`)) / 1e6]),
  );

function reportMemory(when, stack) {
  const sizes = treeOf(stack.child.pid).map(megabytesOf);
  report(
    `${when}: memory of every process`,
    sizes.reduce((a, b) => a + b),
    'MB',
  );
}

export default function idle() {
  return withProvider({ inFlight: 64 }, async ({ stack, api, workload }) => {
    await stack.stop();
    report('A second start', (await timed(() => stack.start())).ms / 1000, 's');

    await sleep(WATCH_MS);
    const before = cpuMsByThread(treeOf(stack.child.pid));
    await sleep(WATCH_MS);
    const usedMs = [...cpuMsByThread(treeOf(stack.child.pid))].reduce(
      (sum, [thread, ms]) => sum + ms - (before.get(thread) ?? 0),
      0,
    );
    reportMemory('Idle', stack);
    report('Idle: CPU', (100 * usedMs) / WATCH_MS, '% of a core');

    const evaluation = await workload({ rows: 5 });
    const times = await timesToEvent(api, evaluation, 21);
    report(
      'Five judged rows on two models, from startRun to the event: median',
      percentile(times, 0.5),
      'ms',
    );
    report('The first such run after a start', times[0], 'ms');
    const rested = await timesToEvent(api, evaluation, 7, REST_MS);
    report('Such runs, each after a rest: median', percentile(rested, 0.5), 'ms');
    await sleep(REST_MS);
    reportMemory('Idle after those runs', stack);
  });
}
