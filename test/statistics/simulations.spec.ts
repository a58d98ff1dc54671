import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

let figures;
beforeAll(async () => {
  figures = JSON.parse((await promisify(execFile)(process.execPath, ['test/statistics/simulate.ts'])).stdout);
});

it('95% intervals cover the truth 93% of the time or more, on 20 and 200 entries with 1 and 5 trials', () => {
  expect(figures.coverage).toHaveLength(4);
  for (const { meanScore, passRate } of figures.coverage) {
    expect(Math.min(meanScore, passRate)).toBeGreaterThanOrEqual(0.93);
    expect(Math.max(meanScore, passRate)).toBeLessThan(0.975);
  }
});

it('identical models, two or five of them, are called different in 5% of runs or fewer', () => {
  expect(figures.falseFindings).toHaveLength(5);
  for (const { share } of figures.falseFindings) expect(share).toBeLessThanOrEqual(0.05);
});

it('a true drop of 10 points on 500 entries fails the gate 90% of the time or more, and never passes', () => {
  expect(figures.dropOfTenPoints.fail).toBeGreaterThanOrEqual(0.9);
  expect(figures.dropOfTenPoints.pass).toBe(0);
});

it('a true drop of just the margin seldom passes the gate, and seldom fails it', () => {
  expect(figures.dropOfTheMargin.pass).toBeLessThan(0.04);
  expect(figures.dropOfTheMargin.fail).toBeLessThan(0.04);
});
