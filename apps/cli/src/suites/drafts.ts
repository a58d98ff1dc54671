// What a run is tried on before anything that the server keeps is changed.
import { basename } from 'node:path';
import { type Api, hasCode } from '../api/client.ts';
import type { UploadedTable } from '../datasets/upload-table.ts';
import {
  CreateAgentDocument,
  type CreateAgentInput,
  CreateDatasetDocument,
  CreateEvaluationDocument,
  type CreateEvaluationInput,
  type DatasetFieldsFragment,
  DeleteAgentDocument,
  DeleteDatasetDocument,
  DeleteEvaluationDocument,
  ImportDatasetDocument,
  type TypedDocumentString,
  UpdateDatasetDocument,
} from '../generated/api.ts';

/** For a change that another branch can make impossible at any moment, and that this run does not depend on. */
export function unlessOvertaken(error: unknown): void {
  if (!hasCode(error, 'BAD_USER_INPUT', 'CONFLICT', 'NOT_FOUND')) throw error;
}

const draftNameOf = ({ file }: UploadedTable): string => `${basename(file)} (draft)`;

/** Records that are deleted when this is disposed of, unless they are kept. */
export class Drafts implements AsyncDisposable {
  private readonly deletions = new AsyncDisposableStack();

  constructor(private readonly api: Api) {}

  async copyOf(table: UploadedTable): Promise<DatasetFieldsFragment> {
    const input = { name: draftNameOf(table), source: table.source, mode: 'CREATE' } as const;
    const { importDataset: dataset } = await this.api.ask(ImportDatasetDocument, { input });
    this.deleteLater(DeleteDatasetDocument, dataset.id);
    return dataset;
  }

  /** The table's columns and their roles over one empty row, which costs the same for any size of table. */
  async outlineOf(table: UploadedTable): Promise<DatasetFieldsFragment> {
    const { columns, promptColumn, expectedColumn } = table.preview;
    const entries = [{ cells: columns.map((column) => ({ column, value: '' })) }];
    const input = { name: draftNameOf(table), entries };
    const { id } = (await this.api.ask(CreateDatasetDocument, { input })).createDataset;
    this.deleteLater(DeleteDatasetDocument, id);
    return (await this.api.ask(UpdateDatasetDocument, { id, input: { promptColumn, expectedColumn } }))
      .updateDataset;
  }

  async evaluation(settings: Omit<CreateEvaluationInput, 'name'>): Promise<string> {
    const input = { ...settings, name: 'Draft of `assay run`' };
    const { id } = (await this.api.ask(CreateEvaluationDocument, { input })).createEvaluation;
    this.deleteLater(DeleteEvaluationDocument, id);
    return id;
  }

  async agent(input: CreateAgentInput): Promise<string> {
    const { id } = (await this.api.ask(CreateAgentDocument, { input })).createAgent;
    this.deleteLater(DeleteAgentDocument, id);
    return id;
  }

  keep(): void {
    this.deletions.move();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.deletions.disposeAsync();
  }

  private deleteLater(deletion: TypedDocumentString<unknown, { id: string }>, id: string): void {
    this.deletions.defer(async () => {
      await this.api.despiteInterruption().ask(deletion, { id }).catch(unlessOvertaken);
    });
  }
}
