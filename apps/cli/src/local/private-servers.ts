import type { DataFolder } from './data-folder.ts';
import { startDocumentStore } from './document-server.ts';
import { startPostgres } from './postgres-server.ts';
import { startRedis } from './redis-server.ts';
import type { Supervisor } from './supervisor.ts';

export interface ServerUrls {
  DATABASE_URL: string;
  REDIS_URL: string;
  S3_URL: string;
}

/** Starts a private server for each URL that is not given. One at a time, since each may have to install. */
export async function startPrivateServers(
  folder: DataFolder,
  supervisor: Supervisor,
  given: Partial<ServerUrls> = {},
): Promise<ServerUrls> {
  return {
    DATABASE_URL: given.DATABASE_URL ?? (await startPostgres(folder, supervisor)),
    REDIS_URL: given.REDIS_URL ?? (await startRedis(folder, supervisor)),
    S3_URL: given.S3_URL ?? (await startDocumentStore(folder, supervisor)),
  };
}
