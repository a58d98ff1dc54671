import type { Comparison } from '#core/comparisons/comparison';
import type { Gate } from '#core/comparisons/gate';
import type { Recommendation } from '#core/comparisons/recommendation';
import type { Turn } from '#core/datasets/dataset';
import type { CandidateRef } from '#core/plans/candidates';
import type { RunPlan } from '#core/plans/run-plan';
import type { RunStatus } from '#core/plans/run-status';
import type { CellResult } from '#core/results/result';
import type { Segment, Summary } from '#core/summaries/summary';

/** What keeps a report small enough to send. */
export const REPORT_LIMITS = {
  entries: 1000,
  results: 5000,
  /** Of any one prompt, answer or reason. */
  characters: 8000,
  entriesBytes: 5_500_000,
  picturesBytes: 2_500_000,
  pagesOfDocument: 3,
  pairs: 200,
} as const;

export interface ReportResult extends Pick<
  CellResult,
  'status' | 'answer' | 'score' | 'passed' | 'scores' | 'error'
> {
  candidate: CandidateRef;
  trial: number;
  /** Such as "cut off" or "as extracted text". */
  marks: string[];
  /** Each tool call and its reply. */
  calls: string[];
}

export interface ReportEntry {
  dataset: string;
  position: number;
  turns: Turn[];
  prompt: string;
  /** What the first scorer compares with. */
  expected: string | null;
  attachments: { name: string; sha256: string; mediaType: string }[];
  results: ReportResult[];
}

/** A document's first pages, as `data:` URLs. */
export interface Pictures {
  urls: string[];
  pages: number;
}

export interface TrendPoint {
  at: Date;
  changes: string[];
  summaries: Summary[];
}

export interface ReportData {
  run: {
    id: string;
    plan: RunPlan;
    status: RunStatus;
    statusReason: string | null;
    superseded: boolean;
    createdAt: Date;
    total: number;
    costUsd: number | null;
  };
  /** Best first. */
  summaries: Summary[];
  /** Those among the best candidates, which are enough to fill the table. */
  comparisons: Comparison[];
  recommendation: Recommendation;
  gate: Gate | null;
  segments: { column: string; segments: Segment[] }[];
  /** Oldest first. */
  trend: TrendPoint[];
  /** Worst first. */
  entries: ReportEntry[];
  /** By SHA-256. */
  pictures: Record<string, Pictures>;
}

const CUT = '\n[… the rest is in the export]';

export function clip(text: string): string {
  if (text.length <= REPORT_LIMITS.characters) return text;
  // A slice alone would keep the whole text in memory.
  return Buffer.from(text.slice(0, REPORT_LIMITS.characters)).toString() + CUT;
}

export const isClipped = (text: string): boolean => text.endsWith(CUT);
