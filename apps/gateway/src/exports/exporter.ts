import { Injectable } from '@nestjs/common';
import { type EntryContent, textsOf } from '#core/datasets/dataset';
import { pagesOf } from '#core/datasets/paging';
import { cellAddress } from '#core/plans/cells';
import { planned } from '#core/plans/run-plan';
import { datasetAsCsv, datasetAsJsonl, type ExportedEntry } from '#formats/exports/dataset-export';
import { datasetAsZip } from '#formats/exports/dataset-zip';
import { type ExportedResult, resultsAsCsv, resultsAsJsonl } from '#formats/exports/result-export';
import { RunEntries } from '#runs/planning/run-entries';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntryRepository } from '#storage/datasets/entry.repository';
import {
  type DatasetVersion,
  type VersionKey,
  VersionRepository,
} from '#storage/datasets/version.repository';
import { DocumentStore } from '#storage/documents/document-store';
import type { DocumentRecord } from '#storage/documents/document.entity';
import { DocumentRepository } from '#storage/documents/document.repository';
import { ResultExportRepository } from '#storage/exports/result-export.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import type { Download } from '../http/download.ts';
import { isWithdrawn } from '../results/superseded.ts';
import { downloadOf, type ExportFormat } from './export-format.ts';

const DATASET_WRITERS = { CSV: datasetAsCsv, JSONL: datasetAsJsonl, ZIP: datasetAsZip };

/** Reads a page at a time, as the client takes them, and holds no connection in between. */
@Injectable()
export class Exporter {
  constructor(
    private readonly datasets: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly entries: EntryRepository,
    private readonly documents: DocumentRepository,
    private readonly store: DocumentStore,
    private readonly runs: RunRepository,
    private readonly results: ResultExportRepository,
    private readonly runEntries: RunEntries,
  ) {}

  async dataset(key: VersionKey, format: ExportFormat): Promise<Download> {
    const { name } = await this.datasets.get(key.id);
    const version = await this.versions.get(key);
    const bytes = DATASET_WRITERS[format]({
      shape: version,
      has: () => this.entries.extrasOf(version),
      pages: this.entryPages(version),
      read: (file) => this.store.read(file),
    });
    return downloadOf(`${name} v${key.version}`, format, bytes);
  }

  async run(id: string, format: ExportFormat, includeSuperseded: boolean): Promise<Download> {
    const run = await this.runs.get(id);
    const pages = pagesOf<ExportedResult>(
      async (size, last) => (isWithdrawn(run, includeSuperseded) ? [] : this.resultPage(run, size, last)),
      ({ result, entry }) => [
        result.answer ?? '',
        ...result.scores.map(({ reason }) => reason ?? ''),
        result.details.steps ? JSON.stringify(result.details.steps) : '',
        ...textsOf(entry),
      ],
    );
    const bytes = (format === 'CSV' ? resultsAsCsv : resultsAsJsonl)(run.plan, pages);
    return downloadOf(`${run.plan.evaluationName} ${id.slice(0, 8)}`, format, bytes);
  }

  private async *entryPages(version: DatasetVersion): AsyncGenerator<ExportedEntry[]> {
    for await (const page of this.entries.pages(version)) {
      const filesOf = await this.attachmentsOf(page);
      yield page.map((entry) => ({ cells: entry.cells, turns: entry.turns, attachments: filesOf(entry) }));
    }
  }

  private async resultPage(
    { id, plan }: RunRecord,
    size: number,
    last?: ExportedResult,
  ): Promise<ExportedResult[]> {
    const items = await this.results.next(id, last?.result.cell ?? -1, size);
    const rows = items.map(({ cell }) => cellAddress(plan, cell).row);
    const entries = await this.runEntries.load(plan, rows);
    const filesOf = await this.attachmentsOf([...entries.values()]);
    return items.map((result, at) => {
      const entry = planned(entries.get(planned(rows[at])));
      return { result, entry, attachments: filesOf(entry).map(({ name }) => name) };
    });
  }

  private async attachmentsOf(entries: EntryContent[]): Promise<(entry: EntryContent) => DocumentRecord[]> {
    const documents = await this.documents.getMany(entries.flatMap(({ attachmentIds }) => attachmentIds));
    const byId = new Map(documents.map((document) => [document.id, document]));
    return ({ attachmentIds }) => attachmentIds.flatMap((id) => byId.get(id) ?? []);
  }
}
