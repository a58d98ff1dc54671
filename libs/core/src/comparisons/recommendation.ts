import { quoted } from '../errors.ts';
import { formatCount } from '../limits.ts';
import type { CandidateRef } from '../plans/candidates.ts';
import { planned } from '../plans/run-plan.ts';
import { hasEnoughResults, type Summary } from '../summaries/summary.ts';
import { type Comparison, LEVEL, reversed } from './comparison.ts';
import { entriesToShow, figure, largestDrop } from './margin.ts';

export interface Recommendation {
  /** The highest mean among those with enough results, whether or not that is chance. */
  leader: CandidateRef | null;
  /** The leader, where it is shown to be better than every other. */
  best: CandidateRef | null;
  /** The cheapest of the leader and those that are shown to be within the margin of it. */
  cheapest: CandidateRef | null;
  margin: number;
  entriesNeeded: number | null;
  summary: string;
}

interface Rival {
  summary: Summary;
  /** The rival minus the leader. */
  comparison: Comparison;
}

const nameOf = ({ candidate }: Summary): string => quoted(candidate.label);

const isBeaten = ({ comparison }: Rival): boolean =>
  comparison.significant && (comparison.difference ?? 0) < 0;

function rivalsOf(
  { candidate: leader }: Summary,
  others: Summary[],
  comparisons: readonly Comparison[],
): Rival[] {
  const byRival = new Map<number, Comparison>();
  for (const comparison of comparisons) {
    if (comparison.a.index === leader.index) byRival.set(comparison.b.index, comparison);
    if (comparison.b.index === leader.index) byRival.set(comparison.a.index, reversed(comparison));
  }
  return others.map((summary) => ({ summary, comparison: planned(byRival.get(summary.candidate.index)) }));
}

/** By the answer, so that losing some to errors does not make a candidate look cheap. */
function priceOf({ costUsd, statusCounts: { answered, scored, unscored } }: Summary): number {
  return (costUsd ?? NaN) / (answered + scored + unscored);
}

function cheapestOf(leader: Summary, close: Summary[], margin: number): [Summary | null, sentence: string] {
  const within = `within ${margin} of ${nameOf(leader)}`;
  const unpriced = [leader, ...close].find((summary) => !Number.isFinite(priceOf(summary)));
  if (unpriced) {
    const names = close.map(nameOf).join(', ');
    return [
      null,
      `Shown to be ${within}: ${names}. ${nameOf(unpriced)} has no price, so the cheapest is not known.`,
    ];
  }
  const cheapest = close.reduce((least, other) => (priceOf(other) < priceOf(least) ? other : least), leader);
  if (cheapest === leader) return [leader, `Nothing that is shown to be ${within} costs less.`];
  const saving = Math.floor(100 * (1 - priceOf(cheapest) / priceOf(leader)) + 1e-9);
  return [
    cheapest,
    `${nameOf(cheapest)} is shown to be ${within}, and costs ${saving > 0 ? `${saving}%` : 'slightly'} less.`,
  ];
}

/** A lead smaller than the margin is not worth chasing, so the entries are those that would show one of that size. */
function entriesToSeparate(open: Rival[], margin: number, tests: number): number | null {
  const needs = open.flatMap(({ comparison }) => {
    const lead = Math.abs(comparison.difference ?? 0);
    // Where a lead as large as the margin is already ruled out, only the one that was seen is left to show.
    const gap = (largestDrop(comparison) ?? 1) < margin ? lead : Math.max(margin, lead);
    const byPower = entriesToShow(gap, comparison, LEVEL / tests);
    // Even a clean sweep needs this many wins to be significant.
    return byPower === null ? [] : Math.max(byPower, Math.ceil(Math.log2((2 * tests) / LEVEL)));
  });
  return needs.length > 0 ? Math.max(...needs) : null;
}

/** `summaries` are best first, and `comparisons` hold every pair. */
export function recommend(
  summaries: readonly Summary[],
  comparisons: readonly Comparison[],
  margin: number,
): Recommendation {
  const nothing = { leader: null, best: null, cheapest: null, margin, entriesNeeded: null };
  const [leader, ...others] = summaries.filter(hasEnoughResults);
  if (!leader)
    return { ...nothing, summary: 'The data cannot tell: no candidate has 95% of its results counted.' };

  const rivals = rivalsOf(leader, others, comparisons);
  const open = rivals.filter((rival) => !isBeaten(rival));
  // A candidate that lost results wins nothing, but its bad luck does not make another the best.
  const leftOut = summaries.filter((summary) => !hasEnoughResults(summary));
  const unopposed = rivalsOf(leader, leftOut, comparisons).every(isBeaten);
  const close = rivals.flatMap(({ summary, comparison }) =>
    (largestDrop(comparison) ?? 1) < margin ? summary : [],
  );
  const best = open.length === 0 && unopposed ? leader : null;
  const entriesNeeded = entriesToSeparate(open, margin, comparisons.length);
  const [cheapest, onCost] = close.length > 0 ? cheapestOf(leader, close, margin) : [best, ''];

  const mean = `a mean score of ${figure(leader.meanScore ?? 0)}`;
  const sentences = [];
  if (open[0]) {
    const more = open.length > 1 ? ` or ${open.length - 1} more` : '';
    const rival = `${nameOf(open[0].summary)}${more}`;
    sentences.push(
      `The data cannot tell which is best: ${nameOf(leader)} leads with ${mean}, but is not shown to beat ${rival}.`,
    );
    if (entriesNeeded) sentences.push(`It would take about ${formatCount(entriesNeeded)} entries.`);
  } else if (rivals.length > 0)
    sentences.push(
      `${nameOf(leader)} is the best${best ? '' : ' of those with enough results'}, with ${mean}.`,
    );
  else if (leftOut.length > 0) sentences.push(`Only ${nameOf(leader)} has enough results, with ${mean}.`);
  else sentences.push(`${nameOf(leader)} has ${mean}, and nothing to be compared with.`);
  if (onCost) sentences.push(onCost);
  if (leftOut.length > 0)
    sentences.push(`Left out, with under 95% of results counted: ${leftOut.map(nameOf).join(', ')}.`);

  return {
    leader: leader.candidate,
    best: best?.candidate ?? null,
    cheapest: cheapest?.candidate ?? null,
    margin,
    entriesNeeded,
    summary: sentences.join(' '),
  };
}
