import type { Readable } from 'node:stream';
import { Client } from 'minio';
import { messageOf, unavailable } from '#core/errors';
import type { ObjectStore } from './object-store.ts';

const codeOf = (error: unknown): string | undefined => (error as { code?: string }).code;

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
      accessKey: decodeURIComponent(url.username),
      secretKey: decodeURIComponent(url.password),
      region: url.searchParams.get('region') ?? 'us-east-1',
      // The client holds a whole part in memory.
      partSize: 8 * 1024 * 1024,
    });
  }

  has(sha256: string): Promise<boolean> {
    return this.reach(() =>
      this.client.statObject(this.bucket, sha256).then(
        () => true,
        (error: unknown) => (codeOf(error) === 'NotFound' ? false : Promise.reject(error as Error)),
      ),
    );
  }

  putFile(sha256: string, path: string): Promise<void> {
    return this.reach(async () => {
      if (!(await this.client.bucketExists(this.bucket))) {
        await this.client.makeBucket(this.bucket).catch((error: unknown) => {
          if (codeOf(error) !== 'BucketAlreadyOwnedByYou') throw error;
        });
      }
      await this.client.fPutObject(this.bucket, sha256, path);
    });
  }

  read(sha256: string): Promise<Readable> {
    return this.reach(() => this.client.getObject(this.bucket, sha256));
  }

  delete(sha256: string): Promise<void> {
    return this.reach(() => this.client.removeObject(this.bucket, sha256));
  }

  private reach<T>(request: () => Promise<T>): Promise<T> {
    return request().catch((error: unknown) => {
      throw unavailable(
        `The document store failed (${codeOf(error) ?? messageOf(error)}). Check S3_URL, and try again.`,
      );
    });
  }
}
