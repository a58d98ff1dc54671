import { createContext, Script } from 'node:vm';
import { messageOf } from '#core/errors';
import { DEADLINES_MS, prepareTask } from '#core/scorers/heavy-tasks';
import { type HeavyTask, noVerdict, type Verdict } from '#core/scorers/scorer';

/** After this long the thread goes back to the pool, so that other runs get their turn. */
const SLICE_MS = 50;

// A script's time-out stops even a regular expression, and costs far less than a new thread.
const script = new Script('work()');
const context = createContext();

function withinDeadline(task: HeavyTask): Verdict {
  const timeout = DEADLINES_MS[task.name];
  try {
    context.work = prepareTask(task);
    return script.runInContext(context, { timeout }) as Verdict;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      return noVerdict(`The scorer failed on this answer: ${messageOf(error).slice(-200)}.`);
    }
    const hint =
      task.name === 'transcription' ? '' : ' Look for a pattern with nested repeats, such as (a+)+.';
    return noVerdict(`The scorer passed its deadline of ${timeout / 1000} s on this answer.${hint}`);
  }
}

/** The verdicts of as many of the first tasks as one slice of time allows. */
export function score(tasks: HeavyTask[]): Verdict[] {
  const until = performance.now() + SLICE_MS;
  const verdicts: Verdict[] = [];
  for (const task of tasks) {
    verdicts.push(withinDeadline(task));
    if (performance.now() > until) break;
  }
  return verdicts;
}
