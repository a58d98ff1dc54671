import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { checkRoles } from '#core/datasets/columns';
import { found } from '#core/errors';
import { displayName, givenFields, validate } from '#core/validation';
import { Database } from '#storage/database/database';
import { DatasetWriter } from '#storage/datasets/dataset-writer';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import {
  type DatasetVersion,
  VersionRepository,
  type VersionSummary,
} from '#storage/datasets/version.repository';
import { checkEditable, DatasetEditor } from './dataset-editor.ts';
import type { UpdateDatasetInput } from './dataset.types.ts';

export const datasetNaming = z.object({ name: displayName });

/** What is done to a dataset as a whole. */
@Injectable()
export class DatasetsService {
  constructor(
    private readonly db: Database,
    private readonly datasets: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly writer: DatasetWriter,
    private readonly editor: DatasetEditor,
  ) {}

  /** A dataset as it was at a version. Default: the latest. */
  at(dataset: DatasetRecord, version: number | null | undefined): DatasetRecord {
    const number = version ?? dataset.version;
    const known = number >= 1 && number <= dataset.version ? { ...dataset, version: number } : null;
    return found(known, 'dataset version', String(number));
  }

  async version(id: string, version: number | null | undefined): Promise<DatasetVersion> {
    return this.versions.get(this.at(await this.datasets.get(id), version));
  }

  update(id: string, { name, frozen, ...chosen }: UpdateDatasetInput): Promise<DatasetRecord> {
    const naming = givenFields(validate(datasetNaming.partial(), { name }));
    const roles = givenFields(chosen);
    return this.db.transaction(async () => {
      const dataset = await this.datasets.lock(id);
      const edits = Object.keys({ ...naming, ...roles }).length > 0;
      checkEditable({ ...dataset, frozen: dataset.frozen && frozen !== false && edits });
      await this.writer.revise(id, (present) => {
        const shape = { ...present, ...roles };
        checkRoles({ ...shape, name: dataset.name });
        const same =
          shape.promptColumn === present.promptColumn && shape.expectedColumn === present.expectedColumn;
        return same ? null : { shape };
      });
      return this.datasets.update(id, { ...naming, frozen: frozen ?? dataset.frozen });
    });
  }

  delete(id: string): Promise<void> {
    return this.editor.edit(id, () => this.datasets.delete(id));
  }

  copy(id: string, name: string, version: number | null | undefined): Promise<DatasetRecord> {
    const naming = validate(datasetNaming, { name });
    return this.db.transaction(async () => {
      // Keeps the source from being deleted halfway.
      await this.datasets.lock(id);
      return this.writer.copy(naming.name, await this.version(id, version));
    });
  }

  restore(id: string, version: number): Promise<DatasetRecord> {
    return this.editor.edit(id, async () => this.writer.restore(await this.version(id, version)));
  }

  /** A name is no part of a version's content, so a frozen dataset's versions take one too. */
  async nameVersion(id: string, version: number, name: string | null): Promise<VersionSummary> {
    const naming = validate(z.object({ name: displayName.nullable() }), { name });
    checkEditable({ ...(await this.datasets.get(id)), frozen: false });
    return this.versions.rename({ id, version }, naming.name);
  }
}
