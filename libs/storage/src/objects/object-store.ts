import type { Readable } from 'node:stream';
import { AssayError, messageOf, unavailable } from '#core/errors';

/**
 * Where documents' bytes are kept, each under its SHA-256. A store that cannot be reached, or falls silent, throws
 * UNAVAILABLE. One that answers, and lacks the bytes, throws NOT_FOUND.
 */
export abstract class ObjectStore {
  abstract has(sha256: string): Promise<boolean>;
  abstract putFile(sha256: string, path: string): Promise<void>;
  abstract read(sha256: string): Promise<Readable>;
  abstract delete(sha256: string): Promise<void>;
}

export const codeOf = (error: unknown): string | undefined => (error as { code?: string }).code;

export function storeFailure(error: unknown): AssayError {
  if (error instanceof AssayError) return error;
  return unavailable(
    `The document store failed (${codeOf(error) ?? messageOf(error)}). Check S3_URL, and try again.`,
  );
}

export function missingBytes(): AssayError {
  return new AssayError(
    'NOT_FOUND',
    "The document's bytes are missing from the store. Upload the same file again.",
  );
}

export function isStoreOutage(error: unknown): boolean {
  return error instanceof AssayError && error.code === 'UNAVAILABLE';
}

export async function openObjectStore(url: string): Promise<ObjectStore> {
  return url.startsWith('file:')
    ? new (await import('./folder-store.ts')).FolderStore(new URL(url))
    : new (await import('./s3-store.ts')).S3Store(new URL(url));
}
