import { Sema } from 'async-sema';
import type { Sharp, SharpOptions } from 'sharp';
import { messageOf } from '#core/errors';
import type { Look } from '../pdf/pdf.ts';

const DEADLINE_SECONDS = 60;

/** Some phones write a scan header that every decoder reads, and libjpeg remarks on. */
const HARMLESS = /Invalid SOS parameters|unknown JFIF revision|Unknown Adobe color/;

/** Some scanners pad their headers. In a progressive JPEG, headers also follow scans, and this shows damage. */
const PADDING = /extraneous bytes before marker 0x(?!d[0-79])/;

/** sharp works on libuv's threads. It is loaded on first use, and its cache would hold each image. */
async function open(bytes: Uint8Array, options: SharpOptions): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  return sharp(bytes, options).timeout({ seconds: DEADLINE_SECONDS });
}

async function faultIn(bytes: Uint8Array, failOn: 'warning' | 'error'): Promise<string | undefined> {
  const image = await open(bytes, { failOn });
  try {
    // One column of pixels takes every row to decode, and little memory. `resize` would swallow the decoder's warnings.
    const { height } = await image.metadata();
    await image.extract({ left: 0, top: 0, width: 1, height }).raw().toBuffer();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

async function isHarmless(fault: string, bytes: Uint8Array): Promise<boolean> {
  if (!PADDING.test(fault)) return HARMLESS.test(fault);
  return (await open(bytes, { failOn: 'error' })).metadata().then(
    ({ isProgressive }) => !isProgressive,
    () => false,
  );
}

/** libvips keeps one error message for all its threads. */
const turns = new Sema(1);

/**
 * Why an image cannot be decoded whole, if it cannot. Other decoders draw what there is and say nothing, so a model
 * would be scored on part of it.
 */
export async function imageFault(bytes: Uint8Array): Promise<string | undefined> {
  await turns.acquire();
  try {
    const fault = await faultIn(bytes, 'warning');
    return (fault && (await isHarmless(fault, bytes)) ? await faultIn(bytes, 'error') : fault)?.split(
      '\n',
    )[0];
  } finally {
    turns.release();
  }
}

/** A JPEG of an image, upright and on white. */
export async function shrinkImage(bytes: Uint8Array, { longSide, quality }: Look): Promise<Buffer> {
  return (await open(bytes, { failOn: 'error', autoOrient: true }))
    .resize(longSide, longSide, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality })
    .toBuffer();
}
