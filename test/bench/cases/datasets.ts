// Importing 100,000 and 1,000,000 rows while the gateway is queried, then editing, paging and exporting them.
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, timesOf } from '../support/latency.ts';
import { memoryOf, report, timed, withStack } from '../support/measure.ts';
import { questionsCsv, scaled } from '../support/workload.ts';
import { importFile } from '../../support/scenario.ts';

const PIECE = 256 * 1024;

/** Uploads and imports, and meanwhile times a small query again and again. */
async function timeImport(api, rows) {
  const bytes = Buffer.from(questionsCsv(rows));
  // In pieces, since fetch would stall this process, and the query that it times, to copy one large body.
  const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE) }, (_, at) =>
    bytes.subarray(at * PIECE, (at + 1) * PIECE),
  );
  const csv = Readable.from(pieces);
  const waits: number[] = [];
  const state = { done: false };
  const importing = timed(() => importFile(api, 'questions.csv', csv, { expectedColumn: 'gold' })).finally(
    () => (state.done = true),
  );
  while (!state.done) {
    waits.push((await timed(() => api.ask('{ datasets { nodes { name } } }'))).ms);
    await sleep(20);
  }
  const { ms, value } = await importing;
  return { id: value.id, rows, ms, slowest: Math.max(...waits) };
}

async function reportEdits(api, { id, rows }) {
  const lastPage = () =>
    api.ask(
      `{ dataset(id: "${id}") { entries(after: "${Math.max(0, rows - 50)}") { nodes { id prompt } } } }`,
    );
  const entry = (await lastPage()).entries.nodes[0].id;
  const edit = (turn) =>
    api.ask(`mutation { updateEntry(id: "${entry}", input: { expected: "${turn}" }) { id } }`);
  const of = `${rows.toLocaleString('en-US')} rows`;
  report(`Changing one entry of ${of}: median`, percentile(await timesOf(50, edit), 0.5), 'ms');
  report(`Reading the last page of ${of}: median`, percentile(await timesOf(50, lastPage), 0.5), 'ms');
}

export default function datasets() {
  return withStack(async ({ api, pids }) => {
    const small = await timeImport(api, 1000);
    const medium = await timeImport(api, scaled(100_000));
    const large = await timeImport(api, scaled(1_000_000));
    for (const { rows, ms, slowest } of [medium, large]) {
      report(`Uploading and importing ${rows.toLocaleString('en-US')} rows`, ms / 1000, 's');
      report('  the slowest query meanwhile', slowest, 'ms');
    }
    report('The larger import against the smaller', large.ms / medium.ms, '×');
    report("The gateway's peak memory", memoryOf(pids.gateway), 'MB');
    await reportEdits(api, small);
    await reportEdits(api, large);

    const search = (text, fields) =>
      `dataset(id: "${large.id}") { entries(search: "${text}") { ${fields} } }`;
    const reads = {
      'Searching the larger, for a page of matches': search('widget 77', 'nodes { id }'),
      '  for what it lacks': search('unicorn', 'nodes { id }'),
      '  for a count of what every row has': search('widget', 'totalCount'),
      'Comparing two of its versions': `compareDatasetVersions(datasetId: "${large.id}", from: 1) { changed }`,
    };
    for (const [name, query] of Object.entries(reads))
      report(name, (await timed(() => api.ask(`{ ${query} }`))).ms / 1000, 's');
    const { exportUrl } = await api.ask(`{ dataset(id: "${large.id}") { exportUrl } }`);
    report(
      'Exporting it as ZIP',
      (await timed(async () => (await fetch(exportUrl)).arrayBuffer())).ms / 1000,
      's',
    );
    report("The gateway's peak memory", memoryOf(pids.gateway), 'MB');
  });
}
