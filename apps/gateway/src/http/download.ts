import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';

export interface Download {
  name: string;
  mediaType: string;
  bytes: AsyncIterable<Uint8Array | string>;
}

/** Streams a file to be saved. Whatever it holds, it cannot run as a page on the gateway's origin. */
export async function sendDownload(response: Response, { name, mediaType, bytes }: Download): Promise<void> {
  response.attachment(name.toWellFormed());
  response.setHeader('Content-Type', mediaType);
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Content-Security-Policy', "sandbox; default-src 'none'");
  response.setHeader('Cache-Control', 'private, no-store');
  await pipeline(bytes, response);
}
