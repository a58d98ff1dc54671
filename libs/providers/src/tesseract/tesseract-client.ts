import sharp from 'sharp';
import { WorkerPool } from '#config/worker-pool';
import { messageOf } from '#core/errors';
import { CallError } from '#core/models/call-error';
import type { ModelReply, ModelRequest } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import type { ModelClient } from '../model-client.ts';

const PAGE_DEADLINE_MS = 120_000;

/** A small file can claim to be an image that would take gigabytes to decode. */
const MOST_PIXELS = 50_000_000;

const pixelsIn = (image: Buffer): Promise<number> =>
  sharp(image, { limitInputPixels: false })
    .metadata()
    .then(
      ({ width, height }) => width * height,
      () => 0,
    );

const pool = new WorkerPool('libs/providers/src/tesseract/tesseract.worker.ts');

/** The local OCR engine. It reads the images in a request, and understands no instruction. */
export class TesseractClient implements ModelClient {
  async generate({ modelId }: ModelSpec, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    if (request.replySchema)
      throw new CallError('model', 'Tesseract only reads documents, and cannot judge.');
    const parts = request.messages.flatMap((message) => (message.role === 'user' ? message.parts : []));
    const images = parts.filter((part) => part.type === 'image');
    if (images.length === 0 || parts.some((part) => part.type === 'pdf')) {
      throw new CallError(
        'unsupported',
        'Tesseract needs a document to read: an image, or a PDF sent as page images.',
      );
    }

    if (
      (await Promise.all(images.map(({ data }) => pixelsIn(data)))).some((pixels) => pixels > MOST_PIXELS)
    ) {
      throw new CallError('unsupported', 'Tesseract cannot read an image of over 50 megapixels.');
    }

    const pages: string[] = [];
    for (const { data } of images) {
      const task = {
        name: 'recognise',
        input: { languages: modelId, image: data },
        deadlineMs: PAGE_DEADLINE_MS,
        signal,
      };
      const text = await pool.run<string>(task).catch((error: unknown) => {
        signal.throwIfAborted();
        throw new CallError(
          'item',
          `Tesseract could not read image ${pages.length + 1}. ${messageOf(error)}`,
        );
      });
      pages.push(text.trim());
    }
    return {
      text: pages.join('\n\n'),
      stopReason: 'COMPLETE',
      toolCalls: [],
      usage: { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0, reportedCostUsd: 0 },
    };
  }
}
