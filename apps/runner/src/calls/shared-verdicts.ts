import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { ModelReply, ModelRequest, Part } from '#core/models/messages';

/** Enough for a fast candidate to be some thousands of entries ahead of a slow one. */
const KEPT_BYTES = 8_000_000;
const ENTRY_BYTES = 400;

const digests = new WeakMap<Buffer, string>();

function digestOf(part: Part): unknown {
  if (part.type === 'text') return part;
  if (!digests.has(part.data)) digests.set(part.data, hash('sha256', part.data));
  return digests.get(part.data);
}

function withDigests({ messages, ...rest }: ModelRequest): unknown {
  return [rest, messages.map((message) => (message.role === 'user' ? message.parts.map(digestOf) : message))];
}

/** Makes an identical request to a judge once for each entry. */
export class SharedVerdicts {
  private readonly asking = new Map<string, Promise<unknown>>();
  private readonly given = new LRUCache<string, ModelReply>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ text }) => ENTRY_BYTES + text.length,
  });

  /** A failure is not shared: whoever waited for it asks in turn. */
  async ask(
    row: number,
    model: string,
    request: ModelRequest,
    call: () => Promise<ModelReply>,
  ): Promise<ModelReply> {
    const key = hash('sha256', JSON.stringify([row, model, withDigests(request)]), 'base64');
    for (let rival; (rival = this.asking.get(key));) await rival.catch(() => {});
    const known = this.given.get(key);
    if (known) return known;
    const asked = call()
      .then((reply) => {
        this.given.set(key, { ...reply, echo: undefined });
        return reply;
      })
      .finally(() => this.asking.delete(key));
    this.asking.set(key, asked);
    return asked;
  }
}
