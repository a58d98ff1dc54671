import { AsyncLocalStorage } from 'node:async_hooks';
import type pg from 'pg';
import { type DataSource, type EntityManager, QueryFailedError, type QueryRunner } from 'typeorm';

/** The connection pool. Inside `transaction`, every repository call joins that transaction by itself. */
export class Database {
  private readonly current = new AsyncLocalStorage<QueryRunner | undefined>();

  constructor(private readonly dataSource: DataSource) {}

  get manager(): EntityManager {
    return this.openTransaction?.manager ?? this.dataSource.manager;
  }

  /** The rows of a statement, whether it selects, or changes rows and returns them. */
  async query<Row = unknown>(sql: string, parameters: unknown[] = []): Promise<Row[]> {
    const joined = this.openTransaction;
    const runner = joined ?? this.dataSource.createQueryRunner();
    try {
      return (await runner.query(sql, parameters, true)).records as Row[];
    } finally {
      if (!joined) await runner.release();
    }
  }

  transaction<T>(work: () => Promise<T>): Promise<T> {
    if (this.openTransaction) return work();
    return this.dataSource.transaction((manager) => this.current.run(manager.queryRunner, work));
  }

  /** The driver's own connection for the open transaction, for COPY. */
  async driverClient(): Promise<pg.Client> {
    if (!this.openTransaction) throw new Error('COPY needs a transaction.');
    return (await this.openTransaction.connect()) as pg.Client;
  }

  async ping(): Promise<void> {
    await this.query('SELECT 1');
  }

  async onApplicationShutdown(): Promise<void> {
    await this.dataSource.destroy();
  }

  /** A timer that was set inside a transaction outlives it, and must go back to the pool. */
  private get openTransaction(): QueryRunner | undefined {
    const runner = this.current.getStore();
    return runner?.isTransactionActive ? runner : undefined;
  }
}

function codeOf(error: unknown): string {
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : error;
  return String((cause as { code?: string } | undefined)?.code);
}

export function isUniqueViolation(error: unknown): boolean {
  return codeOf(error) === '23505';
}

/** The network's codes, then PostgreSQL's: no connection, no disk or slots, shutting down, a standby, a deadlock. */
const OUTAGE_CODES =
  /^(ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|08|53[13]00|57P|25006|40P01)/;
const OUTAGE_MESSAGES =
  /Connection terminated|timeout exceeded when trying|is not queryable|Query runner already released/;

/** Whether an error says that the server cannot serve just now, rather than that a statement is wrong. */
export function isOutage(error: unknown): boolean {
  if (OUTAGE_CODES.test(codeOf(error))) return true;
  return error instanceof Error && OUTAGE_MESSAGES.test(error.message);
}
