// What is done with a run that has ended, at 2,500 results and at 25,000, on 2 candidates and on 100.
import { readRun, runToEnd, settledRun } from '../../support/scenario.ts';
import { percentile, timesOf } from '../support/latency.ts';
import { report, timed, timeRun } from '../support/measure.ts';
import { scaled, withProvider } from '../support/workload.ts';

const MATRIX = 'totalCount nodes { entry { position } cells { meanScore } }';
const READS = {
  comparisons: 'comparisons { difference pValue }',
  segments: 'segments(column: "shelf") { value summaries { meanScore } }',
  'a page of the matrix': `matrix(first: 20) { ${MATRIX} }`,
  'a page of the matrix where candidates disagree': `matrix(first: 20, disagreement: CANDIDATES) { ${MATRIX} }`,
  search: 'results(search: "Widget 49") { totalCount nodes { answer } }',
  'the worst results': 'results(orderBy: SCORE_ASC) { nodes { answer } }',
};

async function reportMedian(label, work) {
  report(`  ${label}`, percentile(await timesOf(3, work), 0.5), 'ms');
}

async function reportAnalysis(api, evaluationId, rows) {
  const source = await timeRun(api, evaluationId, { rows: { from: 1, to: rows } });
  // Every answer holds a serial number, so this passes about half of them, and candidates differ.
  const rescoring = await timed(async () => {
    const { id } = await api.ask(
      `mutation { rescoreRun(id: "${source.id}", scorers: [{ kind: REGEX, regex: { pattern: "[1-5]," } }]) { id } }`,
    );
    return settledRun(api, id, 'id reportUrl results(first: 6) { nodes { id } }');
  });
  const { id, reportUrl, results } = rescoring.value;
  report('  rescoring', rescoring.ms, 'ms');
  for (const [name, fields] of Object.entries(READS))
    await reportMedian(name, () => readRun(api, id, fields));
  await reportMedian('compareRuns, with its regressions', () =>
    api.ask(
      `{ compareRuns(baselineId: "${source.id}", runId: "${id}") { verdict regressions { totalCount } } }`,
    ),
  );
  await reportMedian('the report', async () => (await fetch(reportUrl)).text());
  const override = () =>
    api.mutate('overrideScore', { resultId: results.nodes.pop().id, score: 0.5, reason: 'Half.' });
  await reportMedian('an override', override);
  await reportMedian('an override and the summaries after it', async () => {
    await override();
    await readRun(api, id, 'summaries { meanScore }');
  });
}

async function reportList(api, evaluationId) {
  for (let run = 0; run < 50; run++) await runToEnd(api, evaluationId, {}, 'id');
  console.log('  A list of 50 runs of 40 results');
  for (const name of ['segments', 'a page of the matrix', 'search'])
    await reportMedian(name, () => api.ask(`{ runs(first: 50) { nodes { ${READS[name]} } } }`));
}

export default function analysis() {
  return withProvider({ inFlight: 64 }, async ({ api, workload }) => {
    for (const candidates of [2, 100]) {
      const models = Array.from({ length: candidates }, (_, at) => `m${at}`);
      const evaluationId = await workload({ rows: scaled(25_000 / candidates), judged: false, models });
      for (const results of [2500, 25_000]) {
        const rows = scaled(results / candidates);
        console.log(`  ${(rows * candidates).toLocaleString('en-US')} results of ${candidates} candidates`);
        await reportAnalysis(api, evaluationId, rows);
      }
    }
    await reportList(api, await workload({ rows: 20, judged: false }));
  });
}
