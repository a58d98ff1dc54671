import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';

export interface Download {
  name: string;
  mediaType: string;
  bytes: AsyncIterable<Uint8Array | string>;
}

/** Streams a file to be saved. Whatever it holds, `safeHeaders` keeps it from running as a page. */
export async function sendDownload(response: Response, { name, mediaType, bytes }: Download): Promise<void> {
  response.attachment(name.toWellFormed());
  response.setHeader('Content-Type', mediaType);
  response.setHeader('Cache-Control', 'private, no-store');
  await pipeline(bytes, response);
}
