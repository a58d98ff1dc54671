import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';

const require = createRequire(import.meta.url);

const DATA = {
  eng: require.resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz'),
  fra: require.resolve('@tesseract.js-data/fra/4.0.0_best_int/fra.traineddata.gz'),
};

sharp.cache(false);

let engine: { languages: string; worker: Worker } | undefined;

/** tesseract.js reads every language from one folder, and without one would fetch them from a CDN. */
async function start(languages: string): Promise<Worker> {
  const langPath = await mkdtemp(join(tmpdir(), 'assay-ocr-'));
  try {
    for (const [code, path] of Object.entries(DATA))
      await copyFile(path, join(langPath, `${code}.traineddata.gz`));
    // With no handler, a failure is also thrown where nothing can catch it.
    return await createWorker(languages, OEM.LSTM_ONLY, {
      langPath,
      cacheMethod: 'none',
      errorHandler: () => {},
    });
  } finally {
    await rm(langPath, { recursive: true, force: true });
  }
}

/** Its pixels, upright and on white, as a PPM file. Tesseract misses most cameras' rotation, and reads transparency as black. */
async function asSeen(bytes: Uint8Array): Promise<Buffer> {
  const { data, info } = await sharp(bytes, { failOn: 'error', autoOrient: true })
    .flatten({ background: 'white' })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return Buffer.concat([Buffer.from(`P6\n${info.width} ${info.height}\n255\n`), data]);
}

/** The engine is a child of this thread, so it ends with it: at a deadline, on a cancel, or when idle. */
export async function recognise({
  languages,
  image,
}: {
  languages: string;
  image: Uint8Array;
}): Promise<string> {
  if (engine?.languages !== languages) {
    const worker = await start(languages);
    // Finds columns and skips pictures, as the tesseract command does, and keeps its remarks out of the log.
    await worker.setParameters({ tessedit_pageseg_mode: PSM.AUTO, debug_file: '/dev/null' });
    await engine?.worker.terminate();
    engine = { languages, worker };
  }
  const { data } = await engine.worker.recognize(await asSeen(image), { rotateAuto: true });
  return data.text;
}
