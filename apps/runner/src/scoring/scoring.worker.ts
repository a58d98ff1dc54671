import { createContext, Script } from 'node:vm';
import { messageOf } from '#core/errors';
import { DEADLINES_MS, prepareTask } from '#core/scorers/heavy-tasks';
import { type HeavyTask, noVerdict, type Verdict } from '#core/scorers/scorer';

/** After this long the thread goes back to the pool, so that other runs get their turn. */
const SLICE_MS = 50;

// A script's time-out stops even a regular expression. It starts a watchdog, so tasks share one.
const script = new Script('work()');
const context = createContext();

function failureOf(error: unknown, name: HeavyTask['name']): Verdict {
  if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
    return noVerdict(`The scorer failed on this answer: ${messageOf(error).slice(-200)}.`);
  }
  const hint = name === 'transcription' ? '' : ' Look for a pattern with nested repeats, such as (a+)+.';
  return noVerdict(`The scorer passed its deadline of ${DEADLINES_MS[name] / 1000} s on this answer.${hint}`);
}

/** The verdicts of as many of the first tasks, all of one name, as begin within a slice of time. */
export function score({ name, tasks }: { name: HeavyTask['name']; tasks: HeavyTask[] }): Verdict[] {
  const works = tasks.map(prepareTask);
  const verdicts: Verdict[] = [];
  let begun = 0;
  context.work = (): void => {
    const until = performance.now() + SLICE_MS;
    for (const work of works) {
      begun++;
      verdicts.push(work());
      if (performance.now() > until) return;
    }
  };
  try {
    script.runInContext(context, { timeout: SLICE_MS + DEADLINES_MS[name] });
  } catch (error) {
    if (begun > verdicts.length) verdicts.push(failureOf(error, name));
  }
  return verdicts;
}
