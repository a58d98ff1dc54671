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
import { warn } from '../output/terminal.ts';
import type { GateOptions, MarginOptions } from '../program/options.ts';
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

/** The baseline that a command's options name, if they name one. */
export async function baselineOf(api: Api, options: GateOptions): Promise<Baseline | undefined> {
  if (options.baseline !== undefined) return findBaseline(api, options.baseline);
  if ((options.margin ?? options.pair ?? options.onInconclusive) !== undefined)
    warn('There is no --baseline, so --margin, --pair and --on-inconclusive check nothing.');
  return undefined;
}

/** A run is never worse than itself, so that gate would always pass. */
export function requireOtherRun({ runId }: Baseline, id: string): void {
  if (runId === id) throw new Refusal('The baseline is that very run. Name two different runs.');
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
