import { ConcurrencySearch } from './concurrency-search.ts';

function levelAgainst(latencyAt) {
  const search = new ConcurrencySearch(4);
  for (let [calls, now] = [0, 0]; calls < 400; calls++)
    search.record(now, (now += latencyAt(search.level)), true);
  return search.level;
}

it('rises to its ceiling on a provider whose latency stays flat', () => {
  expect(levelAgainst(() => 1000)).toBe(128);
});

it('stays low on a server that takes one call at a time', () => {
  expect(levelAgainst((level) => level * 1000)).toBe(8);
});
