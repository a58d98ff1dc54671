import type { ToolStep } from '../agents/transcript.ts';
import { CallError } from '../models/call-error.ts';
import type { StopReason } from '../models/messages.ts';
import type { Delivery } from '../models/model.ts';
import type { Score } from '../scorers/scorer.ts';

export const RESULT_STATUSES = ['ANSWERED', 'SCORED', 'UNSUPPORTED', 'UNSCORED', 'ERROR'] as const;

export type ResultStatus = (typeof RESULT_STATUSES)[number];

/** Tokens and money spent on some calls. Null where they are not known. */
export interface Spend {
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
}

/** What only some answers have. Stored as one JSON document. */
export interface AnswerDetails {
  stopReason?: StopReason;
  /** How each attachment reached the model. */
  deliveries?: Delivery[];
  /** The tool calls that led to it. Null where they cannot be seen, as with an HTTP agent. */
  steps?: ToolStep[] | null;
  /** The earlier run whose answer this is. */
  reusedFrom?: string;
}

/** What became of one cell. */
export interface CellResult {
  cell: number;
  status: ResultStatus;
  answer: string | null;
  details: AnswerDetails;
  /** The first scorer's, from 0 to 1. Only a result that counts has one. */
  score: number | null;
  passed: boolean | null;
  scores: Score[];
  error: string | null;
  latencyMs: number | null;
  answerSpend: Spend;
  judgeSpend: Spend;
}

export const NO_SPEND: Spend = { inputTokens: null, outputTokens: null, costUsd: null };

export function addSpend(a: Spend, b: Spend): Spend {
  const add = (x: number | null, y: number | null): number | null => (x === null ? y : x + (y ?? 0));
  return {
    inputTokens: add(a.inputTokens, b.inputTokens),
    outputTokens: add(a.outputTokens, b.outputTokens),
    costUsd: add(a.costUsd, b.costUsd),
  };
}

const BLANK = {
  answer: null,
  details: {},
  score: null,
  passed: null,
  scores: [],
  error: null,
  latencyMs: null,
  answerSpend: NO_SPEND,
  judgeSpend: NO_SPEND,
};

export interface Answer {
  answer: string;
  details: AnswerDetails;
  latencyMs: number;
  answerSpend: Spend;
}

export function answered(cell: number, answer: Answer): CellResult {
  return { ...BLANK, cell, status: 'ANSWERED', ...answer };
}

/** The model cannot take this entry. That is a fact about the model, so it scores 0 and counts. */
export function unsupported(cell: number, error: string, answerSpend: Spend = NO_SPEND): CellResult {
  return { ...BLANK, cell, status: 'UNSUPPORTED', score: 0, passed: false, error, answerSpend };
}

/** No answer, through no fault of the model. It has no score, and is left out of means. */
export function failed(cell: number, error: string, answerSpend: Spend = NO_SPEND): CellResult {
  return { ...BLANK, cell, status: 'ERROR', error, answerSpend };
}

/** A failure part-way through a tool loop, with what had happened by then. */
export class UnfinishedAnswer extends CallError {
  constructor(
    { kind, message, details }: CallError,
    readonly soFar: AnswerDetails,
  ) {
    super(kind, message, details);
  }
}

/** What a failure to answer makes of a cell. */
export function unanswered(cell: number, error: CallError, answerSpend: Spend): CellResult {
  const result = (error.kind === 'unsupported' ? unsupported : failed)(cell, error.message, answerSpend);
  return error instanceof UnfinishedAnswer ? { ...result, details: error.soFar } : result;
}

export function scored(result: CellResult, scores: Score[], judgeSpend: Spend): CellResult {
  const { value = null, passed = null, reason = null } = scores[0] ?? {};
  return {
    ...result,
    status: value === null ? 'UNSCORED' : 'SCORED',
    score: value,
    passed,
    scores,
    error: value === null ? reason : null,
    judgeSpend: addSpend(result.judgeSpend, judgeSpend),
  };
}
