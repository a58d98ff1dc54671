import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { SimulatedProvider, useProvider } from '../../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../../support/api.ts';
import { Assay } from '../../support/assay.ts';
import {
  addDataset,
  addEvaluation,
  addProvider,
  allResults,
  readRun,
  runToEnd,
  settledRun,
  startRun,
} from '../../support/scenario.ts';
import { eventually } from '../../support/wait.ts';
import { imageOf, lockedPdf, noisyPng, pdfOf, proseOf, scanLastPage } from './files.ts';
import { HAS_S3, StoreProxy } from './store-proxy.ts';

const assay = new Assay();
const { api } = assay;
const provider = useProvider();
const proxy = new StoreProxy();
const models: Record<string, string> = {};
const withS3 = HAS_S3 ? describe : describe.skip;

beforeAll(async () => {
  await assay.prepare();
  if (HAS_S3) assay.env.S3_URL = (await proxy.start(assay.env.S3_URL)).url;
  await Promise.all([assay.spawn('gateway'), assay.spawn('runner')]);
  const name = await addProvider(api, provider);
  const settings = {
    native: { vision: true, pdfDelivery: 'NATIVE_PDF' },
    pages: { vision: true, pdfDelivery: 'IMAGE' },
    text: { vision: false },
  };
  for (const [id, setting] of Object.entries(settings)) {
    models[id] = (await api.mutate('configureModel', { name: `${name}/${id}`, ...setting }, 'name')).name;
  }
});
afterEach(() => proxy.set('open'));
afterAll(async () => {
  await assay.stop();
  proxy.stop();
});

const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
const entryWith = (...attachmentIds) => ({ prompt: 'Read it.', expected: 'Hello', attachmentIds });
const partsOf = (call) => call.body.messages.at(-1).content;
const requestsFor = (method, bytes) =>
  proxy.requests.filter((line) => line.startsWith(method) && line.endsWith(hashOf(bytes)));

async function resultsOf(entries, chosen, input = {}) {
  const run = await runToEnd(api, await addEvaluation(api, { entries, models: chosen, ...input }));
  return allResults(api, run.id, 'status score error deliveries answer');
}

describe('attaching', () => {
  it.each([
    ['page.png', imageOf('jpeg'), 'image/jpeg'],
    ['page.txt', imageOf('webp'), 'image/webp'],
    ['health.png', Buffer.from('BMI,age\n22,40\n'), 'text/plain'],
    ['gifts', Buffer.from('GIFT list: socks'), 'text/plain'],
    ['feed.xml', Buffer.from('<?xml version="1.0"?><a/>'), 'text/plain'],
    ['notepad.txt', Buffer.from('\ufeffhello', 'utf16le'), 'text/plain'],
    ['noise.txt', Buffer.from([7, 0, 200, 1, 2, 3]), 'application/octet-stream'],
  ])('types %s by its bytes', async (name, bytes, mediaType) => {
    const upload =
      'mutation ($name: String!, $base64: String!) { uploadDocument(name: $name, base64: $base64) { mediaType } }';
    expect(await api.ask(upload, { name, base64: bytes.toString('base64') })).toEqual({ mediaType });
  });

  it.each([
    ['locked.pdf', lockedPdf, 'BAD_USER_INPUT', /"locked.pdf" needs a password/],
    [
      'cut.pdf',
      async () => (await pdfOf(['One'])).subarray(0, 400),
      'BAD_USER_INPUT',
      /"cut.pdf" is a damaged PDF/,
    ],
    ['cut.png', () => imageOf('png').subarray(0, -20), 'BAD_USER_INPUT', /"cut.png" is a damaged image/],
    ['empty.txt', () => '', 'BAD_USER_INPUT', /"empty.txt" is empty/],
    [
      'archive.pdf',
      () => Buffer.from('1f8b0800000000000003', 'hex'),
      'BAD_USER_INPUT',
      /"archive.pdf".*gzip/,
    ],
    [
      'long.pdf',
      () => pdfOf([], (pdf) => Array.from({ length: 1001 }, () => pdf.addPage())),
      'LIMIT_EXCEEDED',
      /"long.pdf".*1,000 pages/,
    ],
    ['large.txt', () => Buffer.alloc(50 * 2 ** 20 + 1, 'a'), 'LIMIT_EXCEEDED', /"large.txt".*50 MiB/],
  ])('refuses %s by name', async (name, make, code, message) => {
    const id = await api.upload(name, await make());
    expect(await refusalOf(addDataset(api, [entryWith(id)]))).toEqual(refusal(code, message));
  });
});

describe('delivery', () => {
  it('sends a PDF whole, as page images or as text, as each model is set, and records which', async () => {
    const pdf = await pdfOf(['Première page', 'Second page']);
    const results = await resultsOf(
      [entryWith(await api.upload('two.pdf', pdf))],
      [models.native, models.pages, models.text],
    );
    expect(results.map(({ deliveries }) => deliveries)).toEqual([
      ['NATIVE_PDF'],
      ['IMAGE'],
      ['EXTRACTED_TEXT'],
    ]);

    const sent = Object.fromEntries(provider.calls.map((call) => [call.model, call]));
    expect(partsOf(sent.native)[0].file.file_data).toBe(
      `data:application/pdf;base64,${pdf.toString('base64')}`,
    );
    expect(partsOf(sent.pages).map(({ type }) => type)).toEqual(['image_url', 'image_url', 'text']);
    expect(sent.text.prompt).toContain(
      '<document name="two.pdf">\nPremière page\n\nSecond page\n</document>',
    );
  });

  it('sends a text file as its text, however it was saved', async () => {
    const text = 'Le café du théâtre a été fermé après la fête de Noël.';
    const saved = [
      Buffer.from(`\ufeff${text}`),
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      Buffer.from(text, 'latin1'),
    ];
    const ids = await Promise.all(saved.map((bytes) => api.upload('note.txt', bytes)));
    await resultsOf(
      ids.map((id) => entryWith(id)),
      [models.text],
    );
    expect(provider.calls.map(({ prompt }) => prompt.split('\n')[1])).toEqual([text, text, text]);
  });

  it('gives a text-only model UNSUPPORTED for an image and for a scanned PDF, without calling it', async () => {
    const ids = [
      await api.upload('photo.png', imageOf('png')),
      await api.upload('scan.pdf', await pdfOf([''], scanLastPage)),
    ];
    expect(
      await resultsOf(
        ids.map((id) => entryWith(id)),
        [models.text],
      ),
    ).toMatchObject([
      { status: 'UNSUPPORTED', score: 0, error: expect.stringMatching(/"photo.png" is an image/) },
      { status: 'UNSUPPORTED', score: 0, error: expect.stringMatching(/"scan.pdf" has no text layer/) },
    ]);
    expect(provider.calls).toEqual([]);
  });

  it("caps the bytes in flight to a stalled provider, and holds up no other's", async () => {
    const entries = Array(8).fill(entryWith(await api.upload('large.png', noisyPng(7 * 2 ** 20))));
    const held = Promise.withResolvers();
    const stalled = await new SimulatedProvider().start(() => held.promise);
    provider.keepsCalls = stalled.keepsCalls = false;
    try {
      const id = await startRun(
        api,
        await addEvaluation(api, { entries, models: [`${await addProvider(api, stalled)}/m`] }),
      );
      await eventually(() => stalled.inFlight >= 3);
      expect(await resultsOf(entries.slice(0, 2), [models.native])).toMatchObject([
        { status: 'SCORED' },
        { status: 'SCORED' },
      ]);
      held.resolve('Hello');
      expect((await settledRun(api, id)).summaries).toMatchObject([{ counted: 8, meanScore: 1 }]);
      expect(stalled.mostInFlight).toBe(3);
    } finally {
      provider.keepsCalls = true;
      await stalled.stop();
    }
  });
});

withS3('the store', () => {
  it('holds the same bytes once, and each upload keeps its name', async () => {
    const bytes = imageOf('png', 'teal');
    const id = await addDataset(api, [
      entryWith(await api.upload('a.png', bytes), await api.upload('b.png', bytes)),
    ]);
    const { entries } = await api.ask(
      `{ dataset(id: "${id}") { entries { nodes { attachments { name url } } } } }`,
    );
    const [a, b] = entries.nodes[0].attachments;
    expect([a.name, b.name]).toEqual(['a.png', 'b.png']);
    expect(hashOf(await (await fetch(b.url)).bytes())).toBe(hashOf(bytes));
    expect(requestsFor('PUT', bytes)).toHaveLength(1);
  });

  it('is asked once for a PDF that goes as text, whatever the cells, runs and runners', async () => {
    const pdf = await pdfOf(['Read once']);
    const entries = Array(8).fill(entryWith(await api.upload('once.pdf', pdf)));
    const evaluationId = await addEvaluation(api, { entries, models: [models.text], trials: 3 });
    proxy.requests = [];
    await runToEnd(api, evaluationId);
    await assay.kill('runner', 'SIGTERM');
    await assay.spawn('runner');
    await runToEnd(api, evaluationId);
    expect(provider.calls.filter(({ prompt }) => prompt.includes('Read once'))).toHaveLength(48);
    expect(requestsFor('GET', pdf)).toHaveLength(1);
  });

  it('is not asked by a runner for a PDF whose text was extracted on attaching', async () => {
    const pdf = await pdfOf([proseOf('the log')]);
    const results = await resultsOf([entryWith(await api.upload('log.pdf', pdf))], [models.text]);
    expect(results).toMatchObject([{ status: 'SCORED' }]);
    expect(provider.calls[0].prompt).toContain(proseOf('the log'));
    expect(requestsFor('GET', pdf)).toHaveLength(1);
  });

  it('is waited for in an outage, which never becomes a result', async () => {
    const entries = [entryWith(await api.upload('later.png', imageOf('png', 'navy')))];
    const evaluationId = await addEvaluation(api, { entries, models: [models.native] });
    proxy.set('down');
    const id = await startRun(api, evaluationId);
    await eventually(() => proxy.turnedAway >= 3);
    expect(await readRun(api, id, 'status done')).toEqual({ status: 'RUNNING', done: 0 });
    proxy.set('open');
    await settledRun(api, id);
    expect(await allResults(api, id)).toMatchObject([{ status: 'SCORED' }]);
  });

  it('that has lost a file gives an error and no score, and takes it back on a new upload', async () => {
    const bytes = imageOf('png', 'olive');
    const entries = [entryWith(await api.upload('lost.png', bytes))];
    const evaluationId = await addEvaluation(api, { entries, models: [models.native] });
    await proxy.store.delete(hashOf(bytes));
    expect(await allResults(api, (await runToEnd(api, evaluationId)).id)).toMatchObject([
      { status: 'ERROR', score: null, error: expect.stringMatching(/"lost.png".*missing from the store/) },
    ]);
    await api.upload('again.png', bytes);
    expect(await allResults(api, (await runToEnd(api, evaluationId)).id)).toMatchObject([
      { status: 'SCORED' },
    ]);
  });
});

describe('the local engine', () => {
  it('reads every kind of image, transparent or turned by a camera, and gives UNSUPPORTED for an entry with no document', async () => {
    const memo = await loadImage(readFileSync('seed/documents/scanned-memo.jpg'));
    const canvas = createCanvas(1100, 220);
    const context = canvas.getContext('2d');
    context.drawImage(memo, -150, -100);
    const gif = canvas.encodeSync('gif');

    const ink = context.getImageData(0, 0, 1100, 220);
    for (let at = 0; at < ink.data.length; at += 4) ink.data.set([0, 0, 0, 255 - ink.data[at]], at);
    context.putImageData(ink, 0, 0);

    const onItsSide = createCanvas(220, 1100);
    onItsSide.getContext('2d').setTransform(0, -1, 1, 0, 0, 1100);
    onItsSide.getContext('2d').drawImage(memo, -150, -100);
    const turnRight = 'ffd8ffe1002245786966000049492a0008000000010012010300010000000600000000000000';
    const photo = Buffer.concat([Buffer.from(turnRight, 'hex'), onItsSide.encodeSync('jpeg').subarray(2)]);

    const images = [gif, canvas.encodeSync('webp'), photo];
    const ids = await Promise.all(images.map((bytes) => api.upload('heading', bytes)));
    const read = { status: 'SCORED', answer: expect.stringContaining('WATER AUTHORITY') };
    expect(
      await resultsOf([...ids.map((id) => entryWith(id)), entryWith()], ['tesseract/eng']),
    ).toMatchObject([read, read, read, { status: 'UNSUPPORTED', score: 0 }]);
  });

  it('is compared with a native-PDF model and a text-only model on each entry of the built-in benchmark', async () => {
    const { id } = (await api.ask('{ evaluations(first: 500) { nodes { id builtIn } } }')).nodes.find(
      ({ builtIn }) => builtIn,
    );
    const input = { models: [models.native, models.text], includeDefaultModel: true };
    await api.ask(
      'mutation ($id: ID!, $input: UpdateEvaluationInput!) { updateEvaluation(id: $id, input: $input) { id } }',
      { id, input },
    );
    provider.script = ({ prompt }) =>
      /<document.*?>(.*)<\/document>/s.exec(prompt)?.[1] ?? 'I cannot read it.';

    const run = await runToEnd(api, id);
    expect(run.status).toBe('COMPLETED');
    const results = await allResults(
      api,
      run.id,
      'status score deliveries candidate { model } scores { scorer }',
    );
    const of = (model) => results.filter(({ candidate }) => candidate.model === model);
    for (const result of of('tesseract/eng+fra')) {
      expect(result).toMatchObject({ deliveries: ['IMAGE'], scores: [{ scorer: 'transcription' }] });
      expect(result.score).toBeGreaterThan(0.75);
    }
    expect(of('tesseract/eng+fra')).toHaveLength(6);
    expect(of(models.native).flatMap(({ deliveries }) => deliveries)).toEqual([
      ...Array(4).fill('NATIVE_PDF'),
      'IMAGE',
      'IMAGE',
    ]);
    expect(of(models.text).map(({ score }) => score)).toEqual([1, 1, 1, 1, 0, 0]);
  });
});
