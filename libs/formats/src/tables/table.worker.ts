import { AssayError, type ErrorCode } from '#core/errors';
import { spoolTable } from './spool-table.ts';
import type { Spool, SpoolRequest } from './spool.ts';

/** An error loses its class between threads, so a refusal is sent as a value. */
export type SpoolReply = Spool | { code: ErrorCode; message: string };

export async function spool(request: SpoolRequest): Promise<SpoolReply> {
  try {
    return await spoolTable(request);
  } catch (error) {
    if (error instanceof AssayError) return { code: error.code, message: error.message };
    throw error;
  }
}
