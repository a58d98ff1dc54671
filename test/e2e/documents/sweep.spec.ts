import { createHash } from 'node:crypto';
import pg from 'pg';
import { openObjectStore } from '#storage/objects/object-store';
import { refusal, refusalOf } from '../../support/api.ts';
import { useAssay } from '../../support/assay.ts';
import { addDataset, addEvaluation, startRun } from '../../support/scenario.ts';
import { eventually } from '../../support/wait.ts';
import { useStarts } from '../seed/starts.ts';

const assay = useAssay({ runners: 0 });
const { api } = assay;
const starts = useStarts(assay);

const hashOf = (text) => createHash('sha256').update(text).digest('hex');
const isStored = async (text) => (await openObjectStore(assay.env.S3_URL)).has(hashOf(text));
const exists = async (id) => (await assay.sql('SELECT FROM documents WHERE id = $1', [id])).length === 1;
const attach = (id) => addDataset(api, [{ prompt: 'Read it.', expected: 'x', attachmentIds: [id] }]);
const deleteDataset = (id) => api.ask(`mutation { deleteDataset(id: "${id}") }`);

async function pass(hours) {
  await assay.sql(`UPDATE documents SET unused_since = unused_since - interval '${hours} hours';
                   UPDATE contents SET uploaded_at = uploaded_at - interval '${hours} hours'`);
}

async function sweepAfter(hours) {
  await pass(hours);
  await starts.sweep();
}

/** Runs `work` while another connection holds a transaction open on this statement. */
async function whileHolding(statement, values, work) {
  const client = new pg.Client(assay.env.DATABASE_URL);
  await client.connect();
  try {
    await client.query('BEGIN');
    await client.query(statement, values);
    await work();
    await client.query('COMMIT');
  } finally {
    await client.end();
  }
}

const someoneWaits = () =>
  eventually(
    async () =>
      (
        await assay.sql(
          "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
        )
      ).length,
  );

it('takes an upload that was never attached after 24 hours, and no sooner', async () => {
  const id = await api.upload('stray.txt', 'stray');
  await sweepAfter(23);
  expect([await exists(id), await isStored('stray')]).toEqual([true, true]);
  await sweepAfter(2);
  expect([await exists(id), await isStored('stray')]).toEqual([false, false]);
});

it('counts the 24 hours from the last reference, not from the upload', async () => {
  const id = await api.upload('used.txt', 'used');
  const datasetId = await attach(id);
  await sweepAfter(100);
  await deleteDataset(datasetId);
  await sweepAfter(100);
  await sweepAfter(23);
  expect(await isStored('used')).toBe(true);
  await sweepAfter(2);
  expect([await exists(id), await isStored('used')]).toEqual([false, false]);
});

it('keeps what only a run refers to, and bytes that another upload shares', async () => {
  const [id, twin] = [await api.upload('ran.txt', 'ran'), await api.upload('twin.txt', 'ran')];
  const datasetId = await attach(id);
  await startRun(api, await addEvaluation(api, { datasetIds: [datasetId], models: ['tesseract/eng'] }));
  await deleteDataset(datasetId);
  await sweepAfter(25);
  await sweepAfter(25);
  expect([await exists(id), await exists(twin), await isStored('ran')]).toEqual([true, false, true]);
});

it('leaves a document that is being attached', async () => {
  const id = await api.upload('late.txt', 'late');
  await pass(25);
  await whileHolding('UPDATE documents SET unused_since = NULL WHERE id = $1', [id], starts.sweep);
  await starts.sweep();
  expect([await exists(id), await isStored('late')]).toEqual([true, true]);
});

it('refuses to attach a document that is being swept', async () => {
  const id = await api.upload('going.txt', 'going');
  let refused;
  await whileHolding('DELETE FROM documents WHERE id = $1', [id], async () => {
    refused = refusalOf(attach(id));
    await someoneWaits();
  });
  expect(await refused).toEqual(refusal('NOT_FOUND', /no document/));
});

it('stores anew bytes that are uploaded while they are being swept', async () => {
  await api.upload('first.txt', 'again');
  let uploaded;
  await whileHolding('DELETE FROM contents WHERE sha256 = $1', [hashOf('again')], async () => {
    uploaded = api.upload('second.txt', 'again');
    await someoneWaits();
    await (await openObjectStore(assay.env.S3_URL)).delete(hashOf('again'));
  });
  await uploaded;
  expect(await isStored('again')).toBe(true);
});
