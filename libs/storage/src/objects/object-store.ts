import type { Readable } from 'node:stream';

/** Where documents' bytes are kept, each under its SHA-256. A store that cannot be reached throws UNAVAILABLE. */
export abstract class ObjectStore {
  abstract has(sha256: string): Promise<boolean>;
  abstract putFile(sha256: string, path: string): Promise<void>;
  abstract read(sha256: string): Promise<Readable>;
  abstract delete(sha256: string): Promise<void>;
}

export async function openObjectStore(url: string): Promise<ObjectStore> {
  return url.startsWith('file:')
    ? new (await import('./folder-store.ts')).FolderStore(new URL(url))
    : new (await import('./s3-store.ts')).S3Store(new URL(url));
}
