import { Injectable } from '@nestjs/common';
import { shapeOf } from '#core/datasets/columns';
import type { DatasetShape, EntryContent } from '#core/datasets/dataset';
import { EMPTY_ENTRY } from '#core/datasets/entry-input';
import { badInput } from '#core/errors';
import { validate } from '#core/validation';
import { readCsv } from '#formats/tables/csv';
import { DatasetWriter } from '#storage/datasets/dataset-writer';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentRepository } from '#storage/documents/document.repository';
import { datasetNaming } from './datasets.service.ts';
import type { ImportDatasetInput, ImportPreview, ImportSourceInput } from './import.types.ts';

const PREVIEW_ROWS = 20;

async function* entriesOf(rows: AsyncIterable<string[]>): AsyncGenerator<EntryContent> {
  let empty = true;
  for await (const cells of rows) {
    empty = false;
    yield { ...EMPTY_ENTRY, cells };
  }
  if (empty) throw badInput('The file has a header and no rows, so the dataset would be empty.');
}

@Injectable()
export class ImportService {
  constructor(
    private readonly documents: DocumentRepository,
    private readonly store: DocumentStore,
    private readonly writer: DatasetWriter,
  ) {}

  preview(source: ImportSourceInput): Promise<ImportPreview> {
    return this.read(source, async ({ columns, promptColumn, expectedColumn }, entries) => {
      const preview: ImportPreview = { columns, rowCount: 0, rows: [], warnings: [] };
      for await (const { cells } of entries) {
        preview.rowCount++;
        if (preview.rowCount <= PREVIEW_ROWS) preview.rows.push(cells);
      }
      if (promptColumn === null)
        preview.warnings.push('No column is the prompt, so an evaluation will need a template.');
      if (expectedColumn === null)
        preview.warnings.push('No column is the expected answer. Name one as `expectedColumn`.');
      return preview;
    });
  }

  import(input: ImportDatasetInput): Promise<DatasetRecord> {
    const { name } = validate(datasetNaming, input);
    return this.read(input.source, (shape, appended) => this.writer.create(name, { shape, appended }));
  }

  private async read<T>(
    source: ImportSourceInput,
    use: (shape: DatasetShape, entries: AsyncIterable<EntryContent>) => Promise<T>,
  ): Promise<T> {
    const document = await this.documents.get(source.documentId);
    const bytes = await this.store.read(document);
    try {
      const { columns, rows } = await readCsv(bytes, source.delimiter || ',');
      return await use(shapeOf(document.name, columns, source), entriesOf(rows));
    } finally {
      bytes.destroy();
    }
  }
}
