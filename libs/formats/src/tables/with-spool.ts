import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DeadlineError, WorkerPool } from '#config/worker-pool';
import { AssayError, limitExceeded, quoted } from '#core/errors';
import { sourcePath, type Spool, type SpoolRequest } from './spool.ts';
import type { SpoolReply } from './table.worker.ts';

const DEADLINE_MS = 10 * 60_000;
const pool = new WorkerPool('libs/formats/src/tables/table.worker.ts');

/** Reads a file in another thread. The spool lasts until `use` ends. */
export async function withSpool<T>(
  open: () => Promise<AsyncIterable<Buffer>>,
  request: Omit<SpoolRequest, 'folder'>,
  use: (spool: Spool) => T | Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'assay-import-'));
  try {
    await pipeline(await open(), createWriteStream(sourcePath(folder)));
    const reply = await pool.run<SpoolReply>({
      name: 'spool',
      input: { ...request, folder },
      deadlineMs: DEADLINE_MS,
    });
    if ('code' in reply) throw new AssayError(reply.code, reply.message);
    return await use(reply);
  } catch (error) {
    if (!(error instanceof DeadlineError)) throw error;
    throw limitExceeded(
      `${quoted(request.name)} took too long to read. ${error.message} Split it, and append the parts.`,
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
