import type { CellReader, NamedShape } from '../datasets/dataset.ts';
import type { ModelReply, ModelRequest } from '../models/messages.ts';

export const SCORER_KINDS = ['JUDGE', 'EXACT', 'CONTAINS'] as const;

export type ScorerKind = (typeof SCORER_KINDS)[number];

export interface JudgeOptions {
  /** Null in an evaluation means the platform's judge model. A plan always names one. */
  model: string | null;
  criteria: string | null;
  min: number;
  max: number;
}

export interface MatchOptions {
  ignoreCase: boolean;
}

/** A scorer of an evaluation, with every default filled in. */
export interface ScorerSpec {
  kind: ScorerKind;
  /** Unique within the evaluation. */
  name: string;
  passAt: number;
  /** Null: each dataset's expected column. */
  referenceColumn: string | null;
  judge?: JudgeOptions;
  match?: MatchOptions;
}

/** One scorer's opinion of one answer. A null value is no opinion, which is never the same as 0. */
export interface Verdict {
  /** From 0 to 1. */
  value: number | null;
  /** On the scorer's own scale. */
  raw: number | null;
  reason: string | null;
  /** A judge's last reply, kept where it gave no verdict. */
  reply?: string;
}

export interface Score extends Verdict {
  scorer: string;
  passed: boolean | null;
}

/** All that a scorer may know of an answer. It has no way to learn which candidate gave it. */
export interface ScoringCase {
  prompt: string;
  answer: string;
  dataset: NamedShape;
  cell: CellReader;
}

/** The I/O that the runner lends to scorers. */
export interface ScoringServices {
  ask(model: string, request: ModelRequest): Promise<ModelReply>;
}

export interface Scorer {
  defaultPassAt: number;
  /** Whether it compares the answer with a reference, so that an entry with none cannot be scored. */
  usesReference(spec: ScorerSpec, dataset: NamedShape): boolean;
  /** Refuses options that cannot work on this dataset. */
  check?(spec: ScorerSpec, dataset: NamedShape): void;
  score(
    spec: ScorerSpec,
    scoringCase: ScoringCase & { reference: string },
    services: ScoringServices,
  ): Verdict | Promise<Verdict>;
}

export function noVerdict(reason: string): Verdict {
  return { value: null, raw: null, reason };
}
