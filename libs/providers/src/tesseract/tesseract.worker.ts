import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';

const require = createRequire(import.meta.url);

const DATA = {
  eng: require.resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz'),
  fra: require.resolve('@tesseract.js-data/fra/4.0.0_best_int/fra.traineddata.gz'),
};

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

/** Its pixels, upright and on white, as a PAM file. Tesseract misses most cameras' rotation, and reads transparency as black. */
async function asSeen(bytes: Uint8Array): Promise<Buffer> {
  const image = await loadImage(bytes);
  const { width, height } = image;
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0);
  const header = `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n`;
  return Buffer.concat([Buffer.from(header), canvas.data()]);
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
