import { badInput, quoted, quotedList } from '../errors.ts';
import type { CandidateScores, ScoreSheet } from './score-sheet.ts';

/** Two candidates, each by its id or its label. */
export interface NamedPair {
  baseline: string;
  run: string;
}

export type CandidatePair = [baseline: CandidateScores, run: CandidateScores];

function named({ candidates }: ScoreSheet, name: string, where: string): CandidateScores {
  const match = candidates.find(({ candidate }) => candidate.id === name || candidate.label === name);
  if (match) return match;
  const labels = quotedList(candidates.map(({ candidate }) => candidate.label));
  throw badInput(`${where} has no candidate ${quoted(name)}. Its candidates are ${labels}.`);
}

/** An agent keeps its id when it is renamed, and its name when it moves to another server. */
const LIKENESSES: ((one: CandidateScores) => string)[] = [
  ({ agentId, candidate }) => JSON.stringify([agentId, candidate.model]),
  ({ candidate }) => candidate.label,
];

/** Those that the caller names; else the only candidate of each run; else each candidate with its like. */
export function pairCandidates(
  baseline: ScoreSheet,
  run: ScoreSheet,
  names?: readonly NamedPair[] | null,
): CandidatePair[] {
  if (names?.length)
    return names.map((pair) => [
      named(baseline, pair.baseline, 'The baseline'),
      named(run, pair.run, 'The run'),
    ]);
  const sole = baseline.candidates.length === 1 && run.candidates.length === 1;
  const partners = new Map<CandidateScores, CandidateScores>();
  for (const keyOf of sole ? [(): string => ''] : LIKENESSES) {
    const taken = new Set(partners.values());
    const free = new Map(
      baseline.candidates.filter((one) => !taken.has(one)).map((one) => [keyOf(one), one]),
    );
    for (const one of run.candidates) {
      const like = free.get(keyOf(one));
      if (like && !partners.has(one)) partners.set(one, like);
    }
  }
  return run.candidates.flatMap((one): CandidatePair[] => {
    const like = partners.get(one);
    return like ? [[like, one]] : [];
  });
}
