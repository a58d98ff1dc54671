import { Cron } from 'croner';
import { badInput, messageOf, quoted } from '../errors.ts';

export interface Timing {
  cron: string;
  timeZone: string;
}

/** The first due time after `after`, or null where there is none. */
export function nextDueTime({ cron, timeZone }: Timing, after: Date): Date | null {
  return new Cron(cron, { timezone: timeZone }).nextRun(after);
}

/** The first due time of a caller's schedule, which is refused if it is malformed or would never run. */
export function firstDueTime(timing: Timing, now: Date): Date {
  const { cron, timeZone } = timing;
  try {
    now.toLocaleString('en', { timeZone });
  } catch {
    throw badInput(
      `${quoted(timeZone)} is not a time zone. Give an IANA name, such as "Europe/Paris" or "UTC".`,
    );
  }
  let next: Date | null;
  try {
    // Croner would take a date for a single run.
    if (cron.includes(':') || cron.length > 200) throw new Error('it does not have the fields of one');
    next = nextDueTime(timing, now);
  } catch (error) {
    const cause = messageOf(error).replace(/^CronPattern: |\.$/g, '');
    throw badInput(
      `${quoted(cron)} is not a cron expression: ${cause}. For 06:00 on weekdays, write "0 6 * * 1-5".`,
    );
  }
  if (!next) throw badInput(`${quoted(cron)} names a time that never comes.`);
  return next;
}
