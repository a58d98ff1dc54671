import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { useProvider } from '../../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../../support/api.ts';
import { Assay } from '../../support/assay.ts';
import {
  addEvaluation,
  addProvider,
  readRun,
  runToEnd,
  settledRun,
  startRun,
} from '../../support/scenario.ts';
import { eventually } from '../../support/wait.ts';
import { HAS_S3, StoreProxy } from '../documents/store-proxy.ts';
import { useStarts } from './starts.ts';

// The tests follow one installation from its first start through several upgrades, so their order matters.
(HAS_S3 ? describe : describe.skip)('seeding the OCR benchmark', () => {
  const assay = new Assay();
  const { api } = assay;
  const provider = useProvider();
  const proxy = new StoreProxy();
  const scratch = mkdtempSync(join(tmpdir(), 'assay-seed-'));
  const starts = useStarts(assay);
  let model;
  let release = 'seed';

  beforeAll(async () => {
    await assay.prepare();
    assay.env.S3_URL = (await proxy.start(assay.env.S3_URL)).url;
    proxy.set('hanging');
    await Promise.all([assay.spawn('gateway'), assay.spawn('runner')]);
    model = `${await addProvider(api, provider)}/reader`;
  });
  afterEach(() => proxy.set('open'));
  afterAll(async () => {
    await assay.stop();
    proxy.stop();
    rmSync(scratch, { recursive: true });
  });

  const restart = ({ folder = release, replicas = 1 } = {}) => starts.seed(folder, replicas);

  /** Makes the next release, in which one file has more at its end. */
  function upgrade(file, addition) {
    const manifest = JSON.parse(readFileSync(join(release, 'benchmark.json'), 'utf8'));
    const next = join(scratch, String(++manifest.version));
    cpSync(release, next, { recursive: true });
    writeFileSync(join(next, 'benchmark.json'), JSON.stringify(manifest));
    appendFileSync(join(next, file), addition);
    release = next;
  }

  const builtIn = async (list, fields) =>
    (await api.ask(`{ ${list} { nodes { builtIn ${fields} } } }`)).nodes.filter((node) => node.builtIn);
  const dataset = async () =>
    (
      await builtIn(
        'datasets',
        'id name version entries { nodes { id expected attachments { name sha256 } } }',
      )
    )[0];
  const evaluations = () =>
    builtIn('evaluations', 'id name models includeDefaultModel trials agents { name }');
  const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
  const shipped = (file) => hashOf(readFileSync(join(release, file)));
  const download = async (url) => hashOf(await (await fetch(url)).bytes());
  const update = (id, input) =>
    api.ask(
      'mutation ($id: ID!, $input: UpdateEvaluationInput!) { updateEvaluation(id: $id, input: $input) { id } }',
      { id, input },
    );

  /** Every row that a seed could touch, with the transaction that last wrote it. */
  const rows = () =>
    Promise.all(
      [
        'agents',
        'datasets',
        'dataset_versions',
        'entries',
        'documents',
        'contents',
        'evaluations',
        'runs',
        'seed_migrations',
      ].map((table) => assay.sql(`SELECT xmin::text, t::text AS row FROM ${table} t ORDER BY 2`)),
    );

  it('starts although the store hangs, with a dataset that has no documents and cannot be run, and no evaluation', async () => {
    const { id, name, entries } = await dataset();
    expect(name).toBe('OCR benchmark');
    expect(entries.nodes.map((entry) => entry.attachments)).toEqual([[], [], [], [], [], []]);
    expect(await evaluations()).toEqual([]);
    const run = addEvaluation(api, { datasetIds: [id], models: [model] }).then((made) => startRun(api, made));
    expect(await refusalOf(run)).toEqual(refusal('UNAVAILABLE', /documents could not be stored/));
  });

  it('alters nothing while the store stays out of reach', async () => {
    const before = await assay.sql('SELECT version FROM datasets');
    proxy.set('down');
    await restart();
    expect(await assay.sql('SELECT version FROM datasets')).toEqual(before);
    expect(await evaluations()).toEqual([]);
  });

  it('completes both at the next start that can store them, once, though replicas start together', async () => {
    await restart({ replicas: 3 });
    const { version, entries } = await dataset();
    expect(version).toBe(2);
    expect(entries.nodes.map(({ attachments }) => attachments.length)).toEqual([1, 1, 1, 1, 1, 1]);
    expect(entries.nodes[0].attachments).toEqual([
      { name: 'advisory.pdf', sha256: shipped('documents/advisory.pdf') },
    ]);
    expect(await evaluations()).toMatchObject([
      {
        name: 'OCR benchmark',
        models: [],
        includeDefaultModel: true,
        agents: [{ name: 'Document Transcriber' }],
      },
    ]);
    expect(await api.ask('{ agents { name } }')).toEqual([]);
    expect(await api.ask('{ agents(includeHidden: true) { builtIn } }')).toEqual([{ builtIn: true }]);
    expect(await assay.sql('SELECT has_documents FROM seed_migrations ORDER BY seq')).toEqual([
      { has_documents: false },
      { has_documents: true },
    ]);
    expect(await assay.sql('SELECT FROM documents')).toHaveLength(6);
  });

  it('brings a deleted evaluation back with its defaults', async () => {
    const [original] = await evaluations();
    await update(original.id, { trials: 3 });
    await api.ask(`mutation { deleteEvaluation(id: "${original.id}") }`);
    await restart();
    expect(await evaluations()).toEqual([{ ...original, id: expect.any(String) }]);
  });

  it("keeps the admin's choices, and writes nothing at all, at a start with no change", async () => {
    const [{ id }] = await evaluations();
    await update(id, { name: 'Our benchmark', models: [model], includeDefaultModel: false });
    await runToEnd(api, id);
    const before = await rows();
    proxy.requests = [];
    await restart();
    expect(await rows()).toEqual(before);
    expect(proxy.requests.map((request) => request.split(' ')[0])).toEqual(Array(6).fill('HEAD'));
    expect(await evaluations()).toMatchObject([{ id, name: 'Our benchmark', models: [model] }]);
  });

  it('refuses an edit with advice that works: export it and import the copy, documents included', async () => {
    const { id, entries } = await dataset();
    const edit = (entry) =>
      api.ask(`mutation { updateEntry(id: "${entry.id}", input: { expected: "x" }) { expected } }`);
    expect((await refusalOf(edit(entries.nodes[0]))).message).toMatch(/export.*import/is);

    const { exportUrl } = await api.ask(`{ dataset(id: "${id}") { exportUrl } }`);
    const documentId = await api.upload('copy.zip', await (await fetch(exportUrl)).bytes());
    const fields = 'builtIn entries { nodes { id expected attachments { name sha256 } } }';
    const copy = await api.mutate('importDataset', { name: 'Copy', source: { documentId } }, fields);
    expect(copy).toEqual({
      builtIn: false,
      entries: { nodes: entries.nodes.map((entry) => ({ ...entry, id: expect.any(String) })) },
    });
    expect(await edit(copy.entries.nodes[0])).toEqual({ expected: 'x' });
  });

  it('restores entries that were changed behind its back', async () => {
    const { id, entries } = await dataset();
    await assay.sql(`UPDATE entries SET cells = jsonb_set(cells, '{3}', '"wrong"') WHERE dataset_id = $1`, [
      id,
    ]);
    await restart();
    expect((await dataset()).entries.nodes.map(({ expected }) => expected)).toEqual(
      entries.nodes.map(({ expected }) => expected),
    );
  });

  it('puts back documents that are missing from the store', async () => {
    const { version } = await dataset();
    const sha256 = shipped('documents/scanned-memo.jpg');
    await proxy.store.delete(sha256);
    await restart();
    expect(hashOf(Buffer.concat(await (await proxy.store.read(sha256)).toArray()))).toBe(sha256);
    expect((await dataset()).version).toBe(version);
  });

  it('supersedes earlier runs when a document changes: they keep their scores, and their results are withdrawn', async () => {
    const [{ id: evaluationId }] = await evaluations();
    provider.script = () => 'Northmere CSIRT';
    const { id, summaries } = await runToEnd(api, evaluationId, {}, 'id summaries { counted meanScore }');
    expect(summaries[0].meanScore).toBeGreaterThan(0);
    const unrelated = await runToEnd(api, await addEvaluation(api, { models: [model] }));
    const old = shipped('documents/advisory.pdf');
    upgrade('documents/advisory.pdf', '\n% revised\n');
    await restart();

    expect((await dataset()).entries.nodes[0].attachments[0].sha256).toBe(shipped('documents/advisory.pdf'));
    expect(
      await readRun(api, id, 'superseded summaries { counted meanScore } results { nodes { id } }'),
    ).toEqual({
      superseded: true,
      summaries,
      results: { nodes: [] },
    });
    expect(await readRun(api, unrelated.id, 'superseded')).toEqual({ superseded: false });
    for (const url of Object.values(
      await readRun(api, id, 'csv: exportUrl(format: CSV) jsonl: exportUrl(format: JSONL) reportUrl'),
    )) {
      expect(await (await fetch(url as string)).text()).not.toContain('Northmere');
    }

    const { results } = await readRun(
      api,
      id,
      'results(includeSuperseded: true) { nodes { entry { attachments { url } } } }',
    );
    expect(results.nodes).toHaveLength(6);
    expect(await download(results.nodes[0].entry.attachments[0].url)).toBe(old);
    for (const call of [`resumeRun(id: "${id}")`, `rescoreRun(id: "${id}", scorers: [{ kind: EXACT }])`]) {
      expect((await refusalOf(api.ask(`mutation { ${call} { id } }`))).message).toMatch(
        /supersede|replaced/i,
      );
    }
  });

  it('is not undone by an older release', async () => {
    const before = await dataset();
    await restart({ folder: 'seed' });
    expect(await dataset()).toEqual(before);
  });

  it('leaves the entries alone while a run is in progress, and updates them at the next start', async () => {
    const [{ id: evaluationId }] = await evaluations();
    const held = Promise.withResolvers();
    provider.script = () => held.promise;
    const before = await dataset();
    const id = await startRun(api, evaluationId);
    await eventually(() => provider.calls.length > 0);
    upgrade('texts/indicators.txt', 'A new line');
    await restart();
    expect(await dataset()).toEqual(before);

    held.resolve('An answer');
    expect(await settledRun(api, id, 'status superseded done')).toEqual({
      status: 'COMPLETED',
      superseded: false,
      done: 6,
    });
    await restart();
    expect((await dataset()).entries.nodes[1].expected).toMatch(/A new line$/);
    expect(await readRun(api, id, 'superseded')).toEqual({ superseded: true });
  });

  it('applies a change of text with no store, since it needs none', async () => {
    upgrade('texts/advisory.txt', 'Another line');
    proxy.set('down');
    await restart();
    const [first] = (await dataset()).entries.nodes;
    expect(first).toMatchObject({
      expected: expect.stringMatching(/Another line$/),
      attachments: [{ name: 'advisory.pdf' }],
    });
  });

  it('keeps its old entries and documents until a start that can store a changed one', async () => {
    const before = await dataset();
    upgrade('documents/notice-fr.pdf', '\n% revised\n');
    proxy.set('down');
    await restart();
    expect(await dataset()).toEqual(before);

    proxy.set('open');
    await restart();
    expect((await dataset()).entries.nodes[2].attachments[0].sha256).toBe(shipped('documents/notice-fr.pdf'));
  });
});
