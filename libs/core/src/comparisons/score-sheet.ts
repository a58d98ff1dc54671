import { type CandidateRef, candidateRefs } from '../plans/candidates.ts';
import { laneSizeOf, rowCountOf } from '../plans/cells.ts';
import { planned, type PlannedRun, type RunPlan } from '../plans/run-plan.ts';
import type { RunStatus } from '../plans/run-status.ts';
import { meanOf } from '../statistics/moments.ts';
import { type Columns, forEachTry } from '../summaries/result-columns.ts';
import { type ScorerIdentity, scoringOf } from './scoring-identity.ts';

export interface CandidateScores {
  candidate: CandidateRef;
  agentId: string | null;
  counted: number;
  total: number;
  /** The mean over trials at each row. NaN where no result counts. */
  scores: Float64Array;
}

/** All of a run that comparing needs. It is the same for a run on this server and for one from a file. */
export interface ScoreSheet {
  runId: string;
  status: RunStatus;
  scoring: ScorerIdentity[];
  candidates: CandidateScores[];
}

export function blankSheet(run: PlannedRun & { status: RunStatus }): ScoreSheet {
  const { plan } = run;
  return {
    runId: run.id,
    status: run.status,
    scoring: scoringOf(plan),
    candidates: candidateRefs(run).map((candidate) => ({
      candidate,
      agentId: plan.candidates[candidate.index]?.agent?.id ?? null,
      counted: 0,
      total: laneSizeOf(plan),
      scores: new Float64Array(rowCountOf(plan)).fill(NaN),
    })),
  };
}

export function fillSheet(sheet: ScoreSheet, plan: RunPlan, { cell, score }: Columns<'score'>): void {
  forEachTry(plan, cell, (row, candidate, from, to) => {
    const own = planned(sheet.candidates[candidate]);
    own.scores[row] = meanOf(score, from, to);
    for (let at = from; at < to; at++) if (!Number.isNaN(score[at])) own.counted++;
  });
}

/**
 * For each row of a run, the baseline's row with the same content, or -1. Entries that repeat are paired in their
 * order, so none is used twice.
 */
export function matchRows(baselineHashes: readonly string[], runHashes: readonly string[]): Int32Array {
  const unused = new Map<string, number>();
  const nextAlike = new Int32Array(baselineHashes.length);
  for (let row = baselineHashes.length - 1; row >= 0; row--) {
    const hash = baselineHashes[row] ?? '';
    nextAlike[row] = unused.get(hash) ?? -1;
    unused.set(hash, row);
  }
  return Int32Array.from(runHashes, (hash) => {
    const row = unused.get(hash) ?? -1;
    if (row >= 0) unused.set(hash, nextAlike[row] ?? -1);
    return row;
  });
}
