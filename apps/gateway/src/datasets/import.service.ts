import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { EntryContent } from '#core/datasets/dataset';
import { mergeShapes } from '#core/datasets/file-shape';
import { badInput, conflict, quoted } from '#core/errors';
import { between, validate } from '#core/validation';
import { attachmentPath, type Spool } from '#formats/tables/spool';
import { withSpool } from '#formats/tables/with-spool';
import { Database } from '#storage/database/database';
import { DatasetWriter, type Revision } from '#storage/datasets/dataset-writer';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntryRepository } from '#storage/datasets/entry.repository';
import type { DatasetVersion } from '#storage/datasets/version.repository';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentRepository } from '#storage/documents/document.repository';
import { AttachmentChecker } from '../documents/attachment-checker.ts';
import { checkEditable, DatasetEditor } from './dataset-editor.ts';
import { datasetNaming } from './datasets.service.ts';
import type { ImportDatasetInput, ImportPreview, ImportSourceInput } from './import.types.ts';
import { entriesIn, type ImportedFile, shapeOf } from './imported-file.ts';

const rowNumber = z.number().min(1, 'must be 1 or more').nullish();
const readingSchema = z.object({
  headerRow: between(1, 10_000).nullish(),
  firstRow: rowNumber,
  lastRow: rowNumber,
});

@Injectable()
export class ImportService {
  constructor(
    private readonly db: Database,
    private readonly documents: DocumentRepository,
    private readonly store: DocumentStore,
    private readonly checker: AttachmentChecker,
    private readonly datasets: DatasetRepository,
    private readonly entries: EntryRepository,
    private readonly writer: DatasetWriter,
    private readonly editor: DatasetEditor,
  ) {}

  preview(source: ImportSourceInput): Promise<ImportPreview> {
    return this.read(source, true, (spool) => {
      const { reading, rowCount, firstRows: rows, warnings, attachmentNames } = spool;
      const shape = shapeOf({ spool, source });
      if (shape.promptColumn === null)
        warnings.push('No column is the prompt, so an evaluation will need a template.');
      if (shape.expectedColumn === null)
        warnings.push('No column is the expected answer. Name one as `expectedColumn`.');
      return { ...reading, ...shape, rowCount, rows, warnings, attachmentNames };
    });
  }

  async import(input: ImportDatasetInput): Promise<DatasetRecord> {
    const { name } = validate(datasetNaming, input);
    const { source, datasetId, mode } = input;
    if (typeof datasetId === 'string') {
      if (mode === 'CREATE') throw badInput('With `datasetId`, give `mode: APPEND` or `mode: REPLACE`.');
      checkEditable(await this.datasets.get(datasetId));
    }
    return this.read(source, false, async (spool) => {
      const file = { spool, source, documentIds: await this.storeAttachments(spool) };
      return this.db.transaction(async () => {
        const id = mode === 'CREATE' ? undefined : (datasetId ?? (await this.idOf(name)));
        if (id === undefined)
          return this.writer.create(name, { shape: shapeOf(file), appended: entriesIn(file) });
        return this.editor.revise(id, (present) => {
          if (mode === 'REPLACE') return this.replacing(present, file);
          const { shape, sources } = mergeShapes({ ...present, name }, shapeOf(file, present));
          return { shape, appended: entriesIn(file, sources) };
        });
      });
    });
  }

  private async read<T>(
    source: ImportSourceInput,
    preview: boolean,
    use: (spool: Spool) => T | Promise<T>,
  ): Promise<T> {
    validate(readingSchema, source);
    const document = await this.documents.get(source.documentId);
    const { format, encoding, delimiter, sheet, headerRow, firstRow, lastRow } = source;
    const reading = { format, encoding, delimiter, sheet, headerRow, firstRow, lastRow };
    return withSpool(() => this.store.read(document), { name: document.name, reading, preview }, use);
  }

  private async storeAttachments({ folder, attachments }: Spool): Promise<string[]> {
    const named = attachments.flatMap((attachment) => ('id' in attachment ? [attachment.id] : []));
    if ((await this.documents.findMany(named)).includes(null)) {
      throw badInput(
        "The file attaches documents that this Assay does not have. Import the dataset's ZIP, which holds them.",
      );
    }
    const files = attachments.flatMap((attachment, index) =>
      'id' in attachment ? [] : { name: attachment.name, path: attachmentPath(folder, index) },
    );
    const added = (await this.store.addFiles(files)).values();
    const ids = attachments.map((attachment) =>
      'id' in attachment ? attachment.id : (added.next().value?.id ?? ''),
    );
    await this.checker.check(ids);
    return ids;
  }

  private async idOf(name: string): Promise<string | undefined> {
    const [dataset, other] = await this.datasets.lockNamed(name);
    if (other) throw conflict(`Several datasets are called ${quoted(name)}. Give the \`datasetId\` of one.`);
    return dataset?.id;
  }

  private async replacing(present: DatasetVersion, file: ImportedFile): Promise<Revision | null> {
    const shape = shapeOf(file, present);
    const { columns, promptColumn, expectedColumn, entryCount } = present;
    const alike =
      entryCount === file.spool.rowCount &&
      isDeepStrictEqual(shape, { columns, promptColumn, expectedColumn });
    return alike && (await this.holds(present, file))
      ? null
      : { shape, order: [], appended: entriesIn(file) };
  }

  /** Attachments count by name and bytes, since each import of a ZIP makes new documents. */
  private async holds(version: DatasetVersion, file: ImportedFile): Promise<boolean> {
    const incoming = entriesIn(file);
    for await (const page of this.entries.pages(version)) {
      const rows: EntryContent[] = [];
      while (rows.length < page.length) rows.push((await incoming.next()).value as EntryContent);
      const ids = [...page, ...rows].flatMap(({ attachmentIds }) => attachmentIds);
      const files = new Map(
        (await this.documents.getMany(ids)).map(({ id, sha256, name }) => [id, sha256 + name]),
      );
      const contentOf = ({ cells, turns, attachmentIds }: EntryContent): unknown => [
        version.columns.map((_, at) => cells[at] ?? ''),
        turns,
        attachmentIds.map((id) => files.get(id)),
      ];
      if (JSON.stringify(page.map(contentOf)) !== JSON.stringify(rows.map(contentOf))) return false;
    }
    return true;
  }
}
