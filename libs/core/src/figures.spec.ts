import { dollars, duration, percent, score, signed } from './figures.ts';

it('never rounds a near miss to a perfect score or to none', () => {
  expect([0, 0.0002, 0.9998, 1].map(score)).toEqual(['0.000', '0.001', '0.999', '1.000']);
  expect([0, 0.00001, 0.99999, 1].map(percent)).toEqual(['0%', '0.1%', '99.9%', '100%']);
});

it('shows small sums and differences without a false zero or sign', () => {
  expect([0.000042, 0.996, 1234.5, null].map(dollars)).toEqual(['$0.000042', '$1.00', '$1,234.50', '–']);
  expect([-0.0001, -0.25, 0.25].map(signed)).toEqual(['0.000', '-0.250', '+0.250']);
});

it('carries a time that rounds up into the next unit', () => {
  expect([999.7, 59_700, 3_600_000].map(duration)).toEqual(['1.0 s', '1 min 0 s', '1 h 0 min']);
});
