import { Any, Column, type FindOptionsWhere, PrimaryGeneratedColumn, type Repository } from 'typeorm';

/** The columns of everything that users make and list. */
export abstract class StoredRecord {
  @PrimaryGeneratedColumn('uuid')
  id!: string;

  /** Orders lists, and is their cursor. */
  @Column({ type: 'bigint', insert: false, update: false, generated: 'increment' })
  seq!: number;

  @Column({ name: 'created_at', type: 'timestamptz', default: () => 'now()' })
  createdAt!: Date;
}

/** A record's own fields. */
export type FieldsOf<T extends StoredRecord> = Omit<T, keyof StoredRecord>;

/** Callers' ids are any text, and PostgreSQL fails a query over one that is not a UUID. */
export function isUuid(id: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(id);
}

/** The records with these ids, in the same order, with null for each that does not exist. */
export async function findByIds<T extends StoredRecord>(
  table: Repository<T>,
  ids: readonly string[],
): Promise<(T | null)[]> {
  const wanted = [...new Set(ids)].filter(isUuid);
  const rows = wanted.length > 0 ? await table.findBy({ id: Any(wanted) } as FindOptionsWhere<T>) : [];
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id) ?? null);
}
