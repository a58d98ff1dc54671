import { scorerSpecsOf } from './scorer-input.ts';
import { scoreAnswer } from './scorers.ts';

const dataset = { name: 'D', columns: ['gold'], promptColumn: null, expectedColumn: 'gold' };

it.each([
  ['EXACT', false, ' Caf\u0065\u0301\n', 1],
  ['EXACT', false, 'café', 0],
  ['EXACT', true, 'CAFÉ', 1],
  ['EXACT', false, 'A Café', 0],
  ['CONTAINS', false, 'A Café', 1],
  ['CONTAINS', false, 'Caf', 0],
] as const)('%s, ignoring case %s, gives %j %d against "Café"', async (kind, ignoreCase, answer, value) => {
  const [spec] = scorerSpecsOf([{ kind, match: { ignoreCase } }]);
  const score = await scoreAnswer(spec!, { prompt: '', answer, dataset, cell: () => 'Café' }, {} as any);
  expect(score).toMatchObject({ value, passed: value === 1 });
});
