import { json } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import { BASELINE_FILE_BYTES, type PortableBaseline, readBaseline } from '#core/comparisons/baseline-file';
import type { GateOptions, RunComparison } from '#core/comparisons/gate';
import { checkMargin } from '#core/comparisons/margin';
import { quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { RunComparer } from '#runs/outcomes/run-comparer';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentRepository } from '#storage/documents/document.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';

export interface ComparedRuns extends RunComparison {
  run: RunRecord;
  /** Whether either run is. */
  superseded: boolean;
}

/** Gates a run against another, on this server or in a file. */
@Injectable()
export class GateService {
  constructor(
    private readonly runs: RunRepository,
    private readonly comparer: RunComparer,
    private readonly documents: DocumentRepository,
    private readonly store: DocumentStore,
  ) {}

  async againstRun(baselineId: string, runId: string, options: GateOptions): Promise<ComparedRuns> {
    const run = await this.checked(runId, options);
    const baseline = await this.runs.get(baselineId);
    const comparison = await this.comparer.compare(baseline, run, options);
    return { ...comparison, run, superseded: run.superseded || baseline.superseded };
  }

  async againstFile(documentId: string, runId: string, options: GateOptions): Promise<ComparedRuns> {
    const run = await this.checked(runId, options);
    const comparison = await this.comparer.compareToPortable(await this.read(documentId), run, options);
    return { ...comparison, run, superseded: run.superseded };
  }

  private checked(runId: string, { margin, pairs }: GateOptions): Promise<RunRecord> {
    checkMargin(margin);
    if (pairs && pairs.length > LIMITS.candidates) throw overLimit('`pairs`', LIMITS.candidates, 'pairs');
    return this.runs.get(runId);
  }

  private async read(documentId: string): Promise<PortableBaseline> {
    const document = await this.documents.get(documentId);
    if (document.size > BASELINE_FILE_BYTES)
      throw overLimit(`The baseline ${quoted(document.name)}`, BASELINE_FILE_BYTES, 'bytes');
    const parsed = await json(await this.store.read(document)).catch((error: unknown) => {
      if (error instanceof SyntaxError) return null;
      throw error;
    });
    return readBaseline(document.name, parsed);
  }
}
