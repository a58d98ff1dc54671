import { firstDueTime, nextDueTime } from './cron.ts';

const dueTimes = (cron, from, count) => {
  let time: any = new Date(from);
  return Array.from({ length: count }, () =>
    (time = nextDueTime({ cron, timeZone: 'Europe/Paris' }, time)).toISOString(),
  );
};

it('runs once a day across both changes of the clocks', () => {
  expect(dueTimes('30 2 * * *', '2027-03-27T00:00:00Z', 3)).toEqual([
    '2027-03-27T01:30:00.000Z',
    '2027-03-28T01:00:00.000Z',
    '2027-03-29T00:30:00.000Z',
  ]);
  expect(dueTimes('30 2 * * *', '2027-10-30T00:00:00Z', 3).map((time) => time.slice(0, 10))).toEqual([
    '2027-10-30',
    '2027-10-31',
    '2027-11-01',
  ]);
});

it('never gives a time in the past during the hour that happens twice', () => {
  for (const minute of ['00:10', '00:50', '01:10', '01:50']) {
    const now = new Date(`2027-10-31T${minute}:00Z`);
    for (const cron of ['30 2 * * *', '*/15 * * * *']) {
      expect(Number(nextDueTime({ cron, timeZone: 'Europe/Paris' }, now))).toBeGreaterThan(Number(now));
    }
  }
});

it.each([
  ['61 * * * *', 'UTC', /not a cron expression/],
  ['daily', 'UTC', /not a cron expression/],
  ['2030-01-01T00:00:00', 'UTC', /not a cron expression/],
  ['0 0 30 2 *', 'UTC', /never comes/],
  ['0 6 * * *', 'Paris', /not a time zone/],
])('refuses %s in %s', (cron, timeZone, cause) => {
  expect(() => firstDueTime({ cron, timeZone }, new Date())).toThrow(cause);
});
