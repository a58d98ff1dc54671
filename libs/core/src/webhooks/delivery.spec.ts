import { afterAttempts } from './delivery.ts';

const attempt = (ms, httpStatus) => ({
  at: new Date(ms).toISOString(),
  httpStatus,
  error: null,
  durationMs: 0,
});

it('retries soon, then less and less often, for a whole day', () => {
  const attempts = [attempt(0, 500)];
  const waits: number[] = [];
  for (let next = afterAttempts(attempts); next.retryInMs !== null; next = afterAttempts(attempts)) {
    waits.push(next.retryInMs);
    attempts.push(
      attempt(
        waits.reduce((sum, wait) => sum + wait),
        null,
      ),
    );
  }
  expect(waits[0]).toBeLessThan(10_000);
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));
  expect(Math.floor(Date.parse(attempts.at(-1)!.at) / 3_600_000)).toBe(24);
  expect(afterAttempts(attempts).status).toBe('FAILED');
});

it.each([
  [204, 'DELIVERED'],
  [302, 'PENDING'],
  [404, 'PENDING'],
  [410, 'FAILED'],
])('takes %d as %s', (httpStatus, status) => {
  expect(afterAttempts([attempt(0, httpStatus)]).status).toBe(status);
});
