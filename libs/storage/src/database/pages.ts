import { type FindOptionsOrder, type FindOptionsWhere, LessThan, type Repository } from 'typeorm';

export interface PageRequest {
  first: number;
  /** The key of the last item already seen. */
  after: number | null;
}

export interface Page<T> {
  items: T[];
  hasNextPage: boolean;
  /** Counted only when a caller asks. */
  count: () => Promise<number>;
}

/** A page from rows that were read with a limit of one more than `first`. */
export function pageOf<T>(rows: T[], first: number, count: () => Promise<number>): Page<T> {
  return { items: rows.slice(0, first), hasNextPage: rows.length > first, count };
}

export async function newestFirst<T extends { seq: number }>(
  table: Repository<T>,
  { first, after }: PageRequest,
  where: FindOptionsWhere<T> = {},
): Promise<Page<T>> {
  const rows = await table.find({
    where: after === null ? where : { ...where, seq: LessThan(after) },
    order: { seq: 'DESC' } as FindOptionsOrder<T>,
    take: first + 1,
  });
  return pageOf(rows, first, () => table.countBy(where));
}
