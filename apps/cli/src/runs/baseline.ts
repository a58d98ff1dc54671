import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { quoted } from '#core/errors';
import type { Api } from '../api/client.ts';
import { Refusal } from '../exit.ts';
import {
  CompareRunsDocument,
  CompareRunToFileDocument,
  type RunComparisonFieldsFragment,
} from '../generated/api.ts';
import type { MarginOptions } from '../program/options.ts';
import { lookUpRun } from './find-run.ts';
import { readRunFile } from './run-file.ts';

export interface Baseline {
  runId: string;
  /** For one from a file, whose run this server may never have seen. */
  file?: { name: string; content: string };
}

function requireCompleted(given: string, status: string): void {
  if (status !== 'COMPLETED')
    throw new Refusal(`The baseline ${given} is ${status.toLowerCase()}. Name a run that completed.`);
}

/** The baseline as it is now, since `--json` may be about to overwrite it. A bad one is refused before any spending. */
export async function findBaseline(api: Api, given: string): Promise<Baseline> {
  if (existsSync(given)) {
    const { run, baseline } = readRunFile(given);
    requireCompleted(given, run.status);
    if (!baseline) throw new Refusal(`${given} holds no scores to compare with.`);
    return { runId: run.id, file: { name: basename(given), content: JSON.stringify(baseline) } };
  }
  const run = await lookUpRun(api, given);
  if (!run) throw new Refusal(`The baseline ${quoted(given)} is neither a file nor a run.`);
  requireCompleted(run.id, run.status);
  return { runId: run.id };
}

export async function compareWith(
  api: Api,
  { runId: baselineId, file }: Baseline,
  runId: string,
  { margin, pair: pairs }: MarginOptions,
): Promise<RunComparisonFieldsFragment> {
  if (!file) return (await api.ask(CompareRunsDocument, { baselineId, runId, margin, pairs })).compareRuns;
  const documentId = await api.upload(file.name, new Blob([file.content]));
  return (await api.ask(CompareRunToFileDocument, { documentId, runId, margin, pairs })).compareRunToFile;
}
