import { money, percent, score, signed } from './figures.ts';

it('never rounds a near miss to a perfect score or to none', () => {
  expect([0, 0.0002, 0.9998, 1].map(score)).toEqual(['0.000', '0.001', '0.999', '1.000']);
  expect(percent(0.9998)).toBe('99.9%');
});

it('shows small sums and differences without a false zero or sign', () => {
  expect([0.00054, 0.996, 1234.5, null].map(money)).toEqual(['$0.00054', '$1.00', '$1,234.50', '–']);
  expect([-0.0001, -0.25, 0.25].map(signed)).toEqual(['0.000', '−0.250', '+0.250']);
});
