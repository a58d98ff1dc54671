import { FairQueue } from './fair-queue.ts';

it('takes turns among groups, urgent items first within each', () => {
  const queue = new FairQueue<string>();
  for (const item of ['a1', 'a2', 'a3', 'b1', 'b2']) queue.add(item[0]!, item, false);
  queue.add('a', 'a!', true);
  expect(queue.remove((item) => item === 'a2')).toEqual(['a2']);
  expect(Array.from({ length: 6 }, () => queue.take())).toEqual(['a!', 'b1', 'a1', 'b2', 'a3', undefined]);
  expect(queue.size).toBe(0);
});
