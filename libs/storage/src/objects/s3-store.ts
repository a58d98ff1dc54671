import type { Readable } from 'node:stream';
import { Client } from 'minio';
import { impatientTransport } from './impatient-transport.ts';
import { codeOf, missingBytes, type ObjectStore, storeFailure } from './object-store.ts';

const isMissing = (error: unknown): boolean =>
  /^(NotFound|NoSuchKey|NoSuchBucket)$/.test(codeOf(error) ?? '');

/** MinIO, or any other S3 server. */
export class S3Store implements ObjectStore {
  private readonly client: Client;
  private readonly bucket: string;

  constructor(url: URL) {
    this.bucket = url.pathname.replaceAll('/', '');
    this.client = new Client({
      endPoint: url.hostname,
      port: Number(url.port) || undefined,
      useSSL: url.protocol === 'https:',
      transport: impatientTransport(url.protocol === 'https:'),
      accessKey: decodeURIComponent(url.username),
      secretKey: decodeURIComponent(url.password),
      region: url.searchParams.get('region') ?? 'us-east-1',
      // The client holds a whole part in memory.
      partSize: 8 * 1024 * 1024,
    });
  }

  has(sha256: string): Promise<boolean> {
    return this.client.statObject(this.bucket, sha256).then(
      () => true,
      (error: unknown) => (isMissing(error) ? false : Promise.reject(storeFailure(error))),
    );
  }

  async putFile(sha256: string, path: string): Promise<void> {
    try {
      if (!(await this.client.bucketExists(this.bucket))) {
        await this.client.makeBucket(this.bucket).catch((error: unknown) => {
          if (codeOf(error) !== 'BucketAlreadyOwnedByYou') throw error;
        });
      }
      await this.client.fPutObject(this.bucket, sha256, path);
    } catch (error) {
      throw storeFailure(error);
    }
  }

  read(sha256: string): Promise<Readable> {
    return this.client.getObject(this.bucket, sha256).catch((error: unknown) => {
      throw isMissing(error) ? missingBytes() : storeFailure(error);
    });
  }

  delete(sha256: string): Promise<void> {
    return this.client.removeObject(this.bucket, sha256).catch((error: unknown) => {
      if (!isMissing(error)) throw storeFailure(error);
    });
  }
}
