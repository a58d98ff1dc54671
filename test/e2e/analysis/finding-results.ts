import { sectionOf, verdict } from '../../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../../support/api.ts';
import { addDataset, addEvaluation, readRun, runToEnd } from '../../support/scenario.ts';
import { api, assay, p, provider, rowOf, withTopics } from './setup.ts';

describe('finding results', () => {
  let run;
  let second;
  // Each trial's answer is its own score out of 10. `x` is an outage.
  const ANSWERS = { a: ['10 10', '10 2', '1 1', '8 8'], b: ['10 10', '9 9', '3 3', 'x x'] };
  beforeAll(async () => {
    const asked = {};
    provider.script = (call) => {
      if (call.isJudge) return verdict(Number.parseInt(sectionOf(call, 'answer') ?? ''));
      const trial = (asked[call.model + call.prompt] = (asked[call.model + call.prompt] ?? -1) + 1);
      const answer = ANSWERS[call.model][rowOf(call) - 1].split(' ')[trial];
      return answer === 'x' ? { status: 500, body: 'Down' } : `${answer}${answer === '3' ? ' Été 100%' : ''}`;
    };
    const entries = withTopics(['cats', 'dogs', 'cats', 'Zebras']);
    second = await addDataset(api, entries.slice(2));
    const evaluation = await addEvaluation(api, {
      datasetIds: [await addDataset(api, entries.slice(0, 2)), second],
      models: [`${p}/a`, `${p}/b`],
      trials: 2,
      scorers: [{ kind: 'JUDGE', judge: { model: `${p}/judge` } }],
    });
    run = await runToEnd(api, evaluation, {}, 'id candidates { id }');
  });

  /** Reads three at a time, so that every filter is tried with cursors too. */
  async function find(filter) {
    const found: string[] = [];
    for (let after = null; ;) {
      const { results } = await readRun(
        api,
        run.id,
        `results(first: 3, after: ${JSON.stringify(after)}, ${filter}) {
           totalCount pageInfo { hasNextPage endCursor } nodes { prompt score candidate { model } } }`,
      );
      found.push(...results.nodes.map((r) => `${r.prompt}${r.candidate.model.at(-1)}`));
      after = results.pageInfo.endCursor;
      if (results.pageInfo.hasNextPage) continue;
      expect(results.totalCount).toBe(found.length);
      return found.join(' ');
    }
  }

  it.each([
    ['', 'q1a q1a q1b q1b q2a q2a q2b q2b q3a q3a q3b q3b q4a q4a q4b q4b'],
    ['passed: false', 'q2a q3a q3a q3b q3b'],
    ['status: ERROR', 'q4b q4b'],
    ['status: UNSUPPORTED', ''],
    ['status: SCORED, minScore: 0.3, maxScore: 0.9', 'q2b q2b q3b q3b q4a q4a'],
    ['disagreement: TRIALS', 'q2a q2a'],
    ['disagreement: CANDIDATES', 'q2a q2a q2b q2b'],
    ['search: "zebra"', 'q4a q4a q4b q4b'],
    ['search: "éTÉ"', 'q3b q3b'],
    ['search: "%"', 'q3b q3b'],
    ['search: ".*("', ''],
    ['orderBy: SCORE_ASC', 'q3a q3a q2a q3b q3b q4a q4a q2b q2b q1a q1a q1b q1b q2a q4b q4b'],
    ['orderBy: SCORE_DESC, search: "cats"', 'q1a q1a q1b q1b q3b q3b q3a q3a'],
  ])('filters by %s', async (filter, expected) => {
    expect(await find(filter)).toBe(expected);
  });

  it('filters by candidate and dataset', async () => {
    const b = `candidateId: "${run.candidates[1].id}"`;
    expect(await find(b)).toBe('q1b q1b q2b q2b q3b q3b q4b q4b');
    expect(await find(`${b}, datasetId: "${second}", status: SCORED`)).toBe('q3b q3b');
    expect(await refusalOf(find('candidateId: "nobody"'))).toEqual(refusal('NOT_FOUND', /candidate/));
  });

  it('refuses a search of over 500 characters', async () => {
    expect(await refusalOf(find(`search: "${'x'.repeat(501)}"`))).toEqual(
      refusal('BAD_USER_INPUT', /at most 500/),
    );
  });

  it('searches entries that have files and no cells', async () => {
    provider.script = () => 'A receipt';
    const entries = [{ attachmentIds: [await api.upload('note.txt', 'Paid')] }];
    const scorers = [{ kind: 'REGEX', regex: { pattern: 'receipt' } }];
    const evaluation = await addEvaluation(api, {
      entries,
      promptTemplate: 'Read it.',
      models: [`${p}/m`],
      scorers,
    });
    const fields =
      'results(search: "RECEIPT") { totalCount } beyond: results(after: "99999999999") { nodes { id } }';
    expect(await runToEnd(api, evaluation, {}, fields)).toMatchObject({
      results: { totalCount: 1 },
      beyond: { nodes: [] },
    });
  });

  it('lays entries against candidates', async () => {
    const matrix = async (args) =>
      (
        await readRun(
          api,
          run.id,
          `matrix(${args}) { totalCount pageInfo { hasNextPage } nodes { entry { prompt } cells { meanScore results { trial } } } }`,
        )
      ).matrix;
    const both = [{ trial: 1 }, { trial: 2 }];
    expect(await matrix('first: 1, after: "2"')).toEqual({
      totalCount: 4,
      pageInfo: { hasNextPage: false },
      nodes: [
        {
          entry: { prompt: 'q4' },
          cells: [
            { meanScore: 0.8, results: both },
            { meanScore: null, results: both },
          ],
        },
      ],
    });
    expect(await matrix('disagreement: TRIALS')).toMatchObject({
      totalCount: 1,
      nodes: [{ entry: { prompt: 'q2' }, cells: [{ meanScore: 0.6 }, { meanScore: 0.9 }] }],
    });
    expect((await matrix('after: "99"')).nodes).toEqual([]);
  });

  it("keeps a superseded run's scores, and withdraws its entries unless they are asked for", async () => {
    const [{ id }] = (await readRun(api, run.id, 'results { nodes { id } }')).results.nodes;
    await assay.sql('UPDATE runs SET superseded = true WHERE id = $1', [run.id]);
    const views = async (include) => {
      const flag = `includeSuperseded: ${include}`;
      const { data } = await api.raw(`{
        run(id: "${run.id}") { results(${flag}) { nodes { id } } matrix(${flag}) { totalCount } baselineUrl(${flag})
          segments(column: "topic", ${flag}) { value } summaries { counted } }
        result(id: "${id}", ${flag}) { id } reviewSample(runId: "${run.id}", ${flag}) { id } }`);
      const { results, matrix, segments, baselineUrl, summaries } = data.run;
      expect(summaries).toEqual([{ counted: 8 }, { counted: 6 }]);
      return [
        results.nodes.length,
        matrix.totalCount,
        segments.length,
        data.reviewSample.length,
        !!data.result,
        !!baselineUrl,
      ];
    };
    expect(await views(false)).toEqual([0, 0, 0, 0, false, false]);
    expect(await views(true)).toEqual([16, 4, 3, 14, true, true]);
    expect(
      await refusalOf(api.ask(`mutation { rescoreRun(id: "${run.id}", scorers: [{ kind: EXACT }]) { id } }`)),
    ).toEqual(refusal('CONFLICT', /superseded/));
  });
});
