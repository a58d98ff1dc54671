import { noVerdict, type Verdict, type Vote } from '../scorer.ts';

function median(sorted: number[]): number {
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** The median of a panel's votes. Where half or more gave none, the rest are not that panel. */
export function panelVerdict(votes: Vote[], { min, max }: { min: number; max: number }): Verdict {
  const values = votes.flatMap((vote) => vote.value ?? []).sort((a, b) => a - b);
  const turnout = `${values.length} of ${votes.length} judges`;
  if (values.length * 2 <= votes.length) {
    const cause = votes.find((vote) => vote.value === null)?.reason ?? '';
    return { ...noVerdict(`Only ${turnout} gave a verdict. ${cause}`), votes };
  }
  const raws = votes.flatMap(({ raw }) => (raw === null ? [] : Math.min(max, Math.max(min, raw))));
  raws.sort((a, b) => a - b);
  return {
    value: median(values),
    raw: median(raws),
    reason: `The median of ${turnout}, who gave ${raws.join(', ')}.`,
    metrics: { disagreement: Math.max(...values) - Math.min(...values) },
    votes,
  };
}
