import type { ToolStep } from '../agents/transcript.ts';
import type { CellReader, NamedShape, Turn } from '../datasets/dataset.ts';
import type { ModelReply, ModelRequest } from '../models/messages.ts';
import type { ScorerOptions } from './scorer-options.ts';

export const SCORER_KINDS = [
  'JUDGE',
  'EXACT',
  'CONTAINS',
  'REGEX',
  'NUMBER',
  'JSON',
  'TRANSCRIPTION',
  'TOOL_CALLS',
] as const;

export type ScorerKind = (typeof SCORER_KINDS)[number];

/** A scorer of an evaluation, with every default filled in. It has only its own kind's options. */
export interface ScorerSpec extends Partial<ScorerOptions> {
  kind: ScorerKind;
  /** Unique within the evaluation. */
  name: string;
  passAt: number;
  /** Null: each dataset's expected column. */
  referenceColumn: string | null;
  /** In a plan: the version of its kind's rules. */
  version?: number;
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
  /** What else the scorer measured, by name. */
  metrics?: Record<string, number>;
  /** Each member's verdict, where the judge is a panel. */
  votes?: Vote[];
}

export interface Vote extends Pick<Verdict, 'value' | 'raw' | 'reason' | 'reply'> {
  model: string;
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
  /** The conversation before the prompt. */
  turns?: readonly Turn[];
  /** The tool calls before the answer. Null where they cannot be seen, as with an HTTP agent. */
  steps?: readonly ToolStep[] | null;
}

/** The work that may be slow, or that runs a user's regular expression, with the input of each. */
export interface HeavyTasks {
  regex: { pattern: string; flags: string; answer: string };
  json: { schema: string | null; answer: string; reference: string | null; allowExtraFields: boolean };
  transcription: ScorerOptions['transcription'] & { answer: string; reference: string };
}

export type HeavyTask = { [K in keyof HeavyTasks]: { name: K; input: HeavyTasks[K] } }[keyof HeavyTasks];

/** The I/O that the runner lends to scorers. */
export interface ScoringServices {
  /** With `withAttachments`, the entry's files go before the request's text. */
  ask(model: string, request: ModelRequest, withAttachments: boolean): Promise<ModelReply>;
  /** Does a task in a worker thread. One that passes its deadline gives no verdict. */
  offload(task: HeavyTask): Promise<Verdict>;
}

export interface Scorer {
  /** The field of a spec that holds its options. */
  options: keyof ScorerOptions;
  /** Raise it with any change that can alter a score, so that no gate compares scores from either side of it. */
  version: number;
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

/** A verdict on a scale that already runs from 0 to 1. */
export function verdictOf(value: number | boolean, reason: string): Verdict {
  return { value: Number(value), raw: Number(value), reason };
}
