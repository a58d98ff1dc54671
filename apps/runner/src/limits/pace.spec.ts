import { Pace } from './pace.ts';

const bucket = (perSecond, size) => {
  let [level, last] = [size, 0];
  return (now) => {
    [level, last] = [Math.min(size, level + ((now - last) * perSecond) / 1000), now];
    return level >= 1 && level-- > 0;
  };
};

const fixedWindow = (limit) => {
  let [window, used] = [0, 0];
  return (now) => {
    if (Math.floor((now + 300) / 1000) !== window) [window, used] = [Math.floor((now + 300) / 1000), 0];
    return used++ < limit;
  };
};

const slidingWindow = (limit) => {
  const times: number[] = [];
  return (now) => now - (times.at(-limit) ?? -Infinity) >= 1000 && times.push(now) > 0;
};

/** Runs calls against a provider on a clock of whole milliseconds. A refusal takes 3 ms. */
function simulate(accepts, { calls = 1000, runners = 1, slots = 32, latencyMs = 50, retryAfterMs = 0 }) {
  const all = Array.from({ length: runners }, () => ({
    pace: new Pace(),
    flights: [] as any[],
    heldUntil: 0,
  }));
  const retries: number[] = [];
  let [now, waiting, answered, refused] = [0, calls, 0, 0];
  for (; answered < calls; now++) {
    for (; retries[0] === now; retries.shift()) waiting++;
    for (const runner of all) {
      const { pace } = runner;
      pace.shareAmong(runners);
      for (const { ok, ticket } of runner.flights.filter(({ ends }) => ends === now)) {
        if (ok) answered++;
        else {
          if (pace.holdsFor(retryAfterMs, now)) runner.heldUntil = now + retryAfterMs;
          pace.refused(ticket, now, retryAfterMs > 0);
          retries.push(now + (retryAfterMs || 200));
          refused++;
        }
      }
      runner.flights = runner.flights.filter(({ ends }) => ends > now);
      if (now < runner.heldUntil) continue;
      while (waiting > 0 && runner.flights.length < slots / runners && pace.waitMs(now) <= 0) {
        const ok = accepts(now);
        runner.flights.push({
          ok,
          ticket: pace.send(now, --waiting / runners),
          ends: now + (ok ? latencyMs : 3),
        });
      }
    }
  }
  return { perSecond: (calls / now) * 1000, refusedShare: refused / (calls + refused) };
}

describe.each([
  ['a bucket of 50', () => bucket(50, 50)],
  ['a bucket of 5', () => bucket(50, 5)],
  ['fixed windows', () => fixedWindow(50)],
  ['a sliding window', () => slidingWindow(50)],
])('50 calls a second, counted by %s', (_name, provider) => {
  it.each([
    { slots: 4, latencyMs: 3 },
    { slots: 32 },
    { slots: 64, latencyMs: 500 },
    { runners: 2 },
    { retryAfterMs: 1000, latencyMs: 3 },
    { retryAfterMs: 1000, latencyMs: 200 },
    { retryAfterMs: 1000, latencyMs: 200, runners: 2 },
  ])('is used to 90 in 100, with under 10 in 100 refused, from %j', (setting) => {
    const { perSecond, refusedShare } = simulate(provider(), setting);
    expect(perSecond).toBeGreaterThan(45);
    expect(refusedShare).toBeLessThan(0.1);
  });
});

it.each([2, 500])('finds a limit of %d a second', (limit) => {
  const { perSecond, refusedShare } = simulate(bucket(limit, limit), { calls: 600 + limit * 10 });
  expect(perSecond).toBeGreaterThan(limit * 0.9);
  expect(refusedShare).toBeLessThan(0.15);
});

it.each([5, 10])('finds a window of %d a second, which is under its first guess', (limit) => {
  const { perSecond, refusedShare } = simulate(slidingWindow(limit), { calls: 1000 });
  expect(perSecond).toBeGreaterThan(limit * 0.9);
  expect(refusedShare).toBeLessThan(0.3);
});

it('follows a limit that rises', () => {
  const [low, high] = [bucket(20, 20), bucket(200, 200)];
  expect(simulate((now) => (now < 10_000 ? low(now) : high(now)), { calls: 6000 }).perSecond).toBeGreaterThan(
    120,
  );
});

it.each([1, 7919, 15_838, 23_757])(
  'is not dragged down by refusals that come at random (seed %d)',
  (seed) => {
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    expect(simulate(() => random() > 0.3, { calls: 5000 }).perSecond).toBeGreaterThan(150);
  },
);
