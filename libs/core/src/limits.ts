import { type AssayError, limitExceeded } from './errors.ts';

const MIB = 1024 * 1024;

/** Assay's stated limits. Past one, the answer is a quick LIMIT_EXCEEDED that names it. */
export const LIMITS = {
  datasetFileBytes: 1024 * MIB,
  rows: 1_000_000,
  columns: 500,
  cellBytes: MIB,
  attachmentBytes: 50 * MIB,
  attachmentPages: 1000,
  trials: 100,
  candidates: 1000,
  resultsPerRun: 10_000_000,
  requestBytes: 16 * MIB,
  providerReplyBytes: 16 * MIB,
  pageSize: 500,
  queryDepth: 15,
} as const;

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export function formatBytes(bytes: number): string {
  return bytes >= 1024 * MIB ? `${bytes / (1024 * MIB)} GiB` : `${bytes / MIB} MiB`;
}

/** For example: overLimit('The file', 500, 'columns'). */
export function overLimit(subject: string, limit: number, unit: string): AssayError {
  const amount = unit === 'bytes' ? formatBytes(limit) : `${formatCount(limit)} ${unit}`;
  return limitExceeded(`${subject} is over the limit of ${amount}.`);
}
