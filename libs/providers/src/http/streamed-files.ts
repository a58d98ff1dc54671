/**
 * Keeps files out of a request's JSON until it is written to the socket. As text in the JSON, a file is copied four
 * times or more for each call, in blocks so large that only a full collection frees them.
 */
import { randomUUID } from 'node:crypto';

/** Valid as Base64, and never sent, so no prompt can hold it. */
const MARK = randomUUID().replaceAll('-', '');
const STAND_IN = new RegExp(`${MARK}(\\d{16})`);

/** A multiple of three, so that the pieces join, and small enough to die young. */
const PIECE_BYTES = 48 * 1024;

/** The request that is being sent keeps its files alive. */
const files = new Map<number, WeakRef<Buffer>>();
const forgetting = new FinalizationRegistry<number>((number) => files.delete(number));
const numbers = new WeakMap<Buffer, number>();
let lastNumber = 0;

/** Stands for a file's Base64 in a body that goes through `Transport`. */
export function base64StandIn(file: Buffer): string {
  let number = numbers.get(file);
  if (number === undefined) {
    numbers.set(file, (number = ++lastNumber));
    files.set(number, new WeakRef(file));
    forgetting.register(file, number);
  }
  return MARK + String(number).padStart(16, '0');
}

function fileNumbered(number: string): Buffer {
  const file = files.get(Number(number))?.deref();
  if (!file) throw new Error('A file was let go before its request was sent.');
  return file;
}

function* piecesOf(parts: (string | Buffer)[]): Generator<string> {
  for (const part of parts) {
    if (typeof part === 'string') yield part;
    else
      for (let at = 0; at < part.length; at += PIECE_BYTES)
        yield part.toString('base64', at, at + PIECE_BYTES);
  }
}

/** The request with each stand-in's file streamed in its place. */
export function withFilesStreamed(init: RequestInit): RequestInit {
  const { body } = init;
  if (files.size === 0 || typeof body !== 'string' || !body.includes(MARK)) return init;
  const parts = body.split(STAND_IN).map((text, at) => (at % 2 === 0 ? text : fileNumbered(text)));
  const length = parts.reduce(
    (sum, part) =>
      sum + (typeof part === 'string' ? Buffer.byteLength(part) : 4 * Math.ceil(part.length / 3)),
    0,
  );
  const headers = new Headers(init.headers);
  headers.set('content-length', String(length));
  return { ...init, headers, body: piecesOf(parts) as never };
}
