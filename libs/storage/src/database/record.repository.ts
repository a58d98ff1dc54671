import type { DeepPartial, EntityTarget, QueryDeepPartialEntity, Repository } from 'typeorm';
import { found } from '#core/errors';
import type { Database } from './database.ts';
import { newestFirst, type Page, type PageRequest } from './pages.ts';
import { type FieldsOf, findByIds, isUuid, type StoredRecord } from './record.ts';

/** The reads and writes that every kind of record has. */
export abstract class RecordRepository<T extends StoredRecord> {
  protected constructor(
    protected readonly db: Database,
    private readonly entity: EntityTarget<T>,
    /** What a message calls one. */
    private readonly noun: string,
  ) {}

  protected get table(): Repository<T> {
    return this.db.manager.getRepository(this.entity);
  }

  readonly findMany = (ids: readonly string[]): Promise<(T | null)[]> => findByIds(this.table, ids);

  async find(id: string): Promise<T | null> {
    return (await this.findMany([id]))[0] ?? null;
  }

  /** Throws NOT_FOUND where `find` gives null. */
  async get(id: string): Promise<T> {
    return found(await this.find(id), this.noun, id);
  }

  async getMany(ids: readonly string[]): Promise<T[]> {
    return (await this.findMany(ids)).map((record, at) => found(record, this.noun, ids[at] ?? ''));
  }

  page(request: PageRequest): Promise<Page<T>> {
    return newestFirst(this.table, request);
  }

  async create(fields: Partial<FieldsOf<T>>): Promise<T> {
    const record = this.table.create(fields as DeepPartial<T>);
    await this.table.insert(record as QueryDeepPartialEntity<T>);
    return this.get(record.id);
  }

  async update(id: string, fields: Partial<FieldsOf<T>>): Promise<T> {
    if (isUuid(id) && Object.keys(fields).length > 0)
      await this.table.update(id, fields as QueryDeepPartialEntity<T>);
    return this.get(id);
  }

  async delete(id: string): Promise<void> {
    await this.get(id);
    await this.table.delete(id);
  }
}
