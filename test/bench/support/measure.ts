import { readFileSync } from 'node:fs';
import { LocalStackProcess } from '../../support/local-stack.ts';
import { startRun } from '../../support/scenario.ts';

export function report(label, value, unit = '') {
  const shown =
    typeof value === 'number'
      ? value.toLocaleString('en-US', { maximumFractionDigits: value < 100 ? 2 : 0 })
      : value;
  console.log(`  ${label.padEnd(68)} ${String(shown).padStart(10)} ${unit}`);
}

/** The time that `work` takes, in milliseconds, and what it gives. */
export async function timed(work) {
  const started = performance.now();
  const value = await work();
  return { ms: performance.now() - started, value };
}

/** A process's resident memory in MB: its peak, or with `VmRSS` its present size. Linux only. */
export function memoryOf(pid, field = 'VmHWM') {
  return (
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1000
  );
}

/** Runs `work` on a new local stack, just as `npm start` makes it, with durability on. */
export async function withStack(work, env = {}) {
  const stack = new LocalStackProcess();
  try {
    return await work(await stack.start(env));
  } finally {
    await stack.dispose();
  }
}

/** Times a run from `startRun` to its end, and makes sure that every result was scored. */
export async function timeRun(api, evaluationId, input = {}) {
  const { ms, value: id } = await timed(async () => {
    const runId = await startRun(api, evaluationId, input);
    await api.subscribe(`subscription { runProgress(runId: "${runId}") { done } }`).ended;
    return runId;
  });
  const { total, results } = await api.ask(
    `{ run(id: "${id}") { total results(status: SCORED, first: 0) { totalCount } } }`,
  );
  if (results.totalCount !== total)
    throw new Error(`Only ${results.totalCount} of ${total} results were scored.`);
  return { id, ms, total, rate: (total / ms) * 1000 };
}
