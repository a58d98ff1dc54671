import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openObjectStore } from '#storage/objects/object-store';
import { useProvider } from '../providers/simulated-provider.ts';
import { Assay } from '../support/assay.ts';
import { settledRun } from '../support/scenario.ts';
import { STORED_DATA } from './stored-data.ts';

const HERE = 'test/releases';
const provider = useProvider();

describe.each(readdirSync(HERE).filter((name) => /^\d/.test(name)))('the data of release %s', (release) => {
  const file = (...path) => join(HERE, release, ...path);
  const { ids, data } = JSON.parse(readFileSync(file('expected.json'), 'utf8'));
  const assay = new Assay();
  const { api } = assay;

  beforeAll(async () => {
    await assay.prepare();
    await assay.sql(readFileSync(file('dump.sql'), 'utf8'));
    await assay.sql('UPDATE providers SET base_url = $1 WHERE name = $2', [provider.url, 'kept']);
    const store = await openObjectStore(assay.env.S3_URL);
    for (const sha256 of readdirSync(file('documents')))
      await store.putFile(sha256, file('documents', sha256));
    await Promise.all([assay.spawn('gateway'), assay.spawn('runner-1')]);
  });
  afterAll(() => assay.stop());

  it('is migrated and read whole', async () => {
    expect(await api.raw(STORED_DATA, ids)).toEqual({ data });
  });

  it('resumes its paused run with the stored key and document, buying only the missing answers', async () => {
    await api.ask(`mutation { resumeRun(id: "${ids.paused}") { id } }`);
    expect(await settledRun(api, ids.paused)).toMatchObject({
      status: 'COMPLETED',
      summaries: [{ counted: 6 }, { counted: 6 }],
    });
    expect(provider.answerCalls).toHaveLength(12 - data.paused.results.nodes.length);
    expect(provider.calls[0].headers.authorization).toBe('Bearer dummy-kept-key');
    expect(provider.answerCalls.some(({ prompt }) => prompt.includes('A note that goes with'))).toBe(true);
  });
});
