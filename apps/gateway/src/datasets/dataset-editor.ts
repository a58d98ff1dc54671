import { Injectable } from '@nestjs/common';
import { conflict, quoted } from '#core/errors';
import { Database } from '#storage/database/database';
import { DatasetWriter } from '#storage/datasets/dataset-writer';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DatasetRepository } from '#storage/datasets/dataset.repository';

export function checkEditable({ name, builtIn, frozen }: DatasetRecord): void {
  if (builtIn) {
    throw conflict(
      `The dataset ${quoted(name)} is built in, and read-only. Export it and import the copy, or use \`copyDataset\`, and edit that.`,
    );
  }
  if (frozen)
    throw conflict(
      `The dataset ${quoted(name)} is frozen. Set \`frozen: false\` with \`updateDataset\`, or edit a copy.`,
    );
}

/** The API's one way to change a dataset, which keeps built-in and frozen ones as they are. */
@Injectable()
export class DatasetEditor {
  constructor(
    private readonly db: Database,
    private readonly datasets: DatasetRepository,
    private readonly writer: DatasetWriter,
  ) {}

  edit<T>(id: string, change: (dataset: DatasetRecord) => Promise<T>): Promise<T> {
    return this.db.transaction(async () => {
      const dataset = await this.datasets.lock(id);
      checkEditable(dataset);
      return change(dataset);
    });
  }

  revise(id: string, decide: Parameters<DatasetWriter['revise']>[1]): Promise<DatasetRecord> {
    return this.edit(id, () => this.writer.revise(id, decide));
  }
}
