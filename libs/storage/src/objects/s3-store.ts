import type { Readable } from 'node:stream';
import type { Client } from 'minio';
import { impatientTransport } from './impatient-transport.ts';
import { codeOf, missingBytes, type ObjectStore, storeFailure } from './object-store.ts';

const isMissing = (error: unknown): boolean =>
  /^(NotFound|NoSuchKey|NoSuchBucket)$/.test(codeOf(error) ?? '');

async function connect(url: URL): Promise<Client> {
  const minio = await import('minio');
  return new minio.Client({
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

/** MinIO, or any other S3 server. */
export class S3Store implements ObjectStore {
  private connected: Promise<Client> | undefined;
  private readonly bucket: string;
  /** Asked at the first upload, and again after one fails. */
  private hasBucket = false;

  constructor(private readonly url: URL) {
    this.bucket = url.pathname.replaceAll('/', '');
  }

  async has(sha256: string): Promise<boolean> {
    try {
      await (await this.client).statObject(this.bucket, sha256);
      return true;
    } catch (error) {
      if (isMissing(error)) return false;
      throw storeFailure(error);
    }
  }

  async putFile(sha256: string, path: string): Promise<void> {
    try {
      const client = await this.client;
      if (!this.hasBucket && !(await client.bucketExists(this.bucket))) {
        await client.makeBucket(this.bucket).catch((refusal: unknown) => {
          if (codeOf(refusal) !== 'BucketAlreadyOwnedByYou') throw refusal;
        });
      }
      this.hasBucket = true;
      await client.fPutObject(this.bucket, sha256, path);
    } catch (error) {
      this.hasBucket = false;
      throw storeFailure(error);
    }
  }

  async read(sha256: string): Promise<Readable> {
    try {
      return await (await this.client).getObject(this.bucket, sha256);
    } catch (error) {
      throw isMissing(error) ? missingBytes() : storeFailure(error);
    }
  }

  async delete(sha256: string): Promise<void> {
    try {
      await (await this.client).removeObject(this.bucket, sha256);
    } catch (error) {
      if (!isMissing(error)) throw storeFailure(error);
    }
  }

  /** The library is large, and a runner may never need it. */
  private get client(): Promise<Client> {
    return (this.connected ??= connect(this.url));
  }
}
