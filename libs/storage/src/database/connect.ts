import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DataSource } from 'typeorm';
import { log } from '#config/log';
import { SettingError } from '#config/read-settings';
import { messageOf } from '#core/errors';
import { LosslessClient } from './lossless-text.ts';

const CONNECT_TRIES = 10;

/** Advisory locks, which all share one space of numbers. */
export const LOCKS = { migrations: 1, runEvents: 2 } as const;

function dataSourceFor(url: string): DataSource {
  const sources = join(import.meta.dirname, '..');
  return new DataSource({
    type: 'postgres',
    url,
    applicationName: 'assay',
    entities: [join(sources, '**/*.entity.js')],
    migrations: [join(sources, 'migrations/*.js')],
    installExtensions: false,
    poolSize: 10,
    connectTimeoutMS: 10_000,
    poolErrorHandler: (err: unknown) => log.warn({ err }, 'A PostgreSQL connection was lost'),
    extra: {
      Client: LosslessClient,
      // Opening connections anew would take a fifth of a small run's time.
      min: 2,
      // Probes keep an idle connection known to a firewall, and find one that has been dropped.
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      // A frozen process must not keep its locks from the others.
      idle_in_transaction_session_timeout: 10_000,
    },
  });
}

/** Replicas that start together take turns, and all but the first find nothing to do. */
async function migrate(dataSource: DataSource): Promise<void> {
  const holder = dataSource.createQueryRunner();
  try {
    await holder.query('SELECT pg_advisory_lock($1)', [LOCKS.migrations]);
    await dataSource.runMigrations({ transaction: 'all' });
  } finally {
    await holder.query('SELECT pg_advisory_unlock_all()');
    await holder.release();
  }
}

/** Connects, waiting a few seconds for a server that is still starting, and brings the schema up to date. */
export async function openDataSource(url: string): Promise<DataSource> {
  for (let tries = 1; ; tries++) {
    const dataSource = dataSourceFor(url);
    try {
      await dataSource.initialize();
    } catch (error) {
      if (tries === CONNECT_TRIES) {
        const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
        throw new SettingError(`Cannot use the PostgreSQL server that DATABASE_URL names: ${cause}.`);
      }
      await sleep(500);
      continue;
    }
    await migrate(dataSource);
    return dataSource;
  }
}
