import { knowItAll, useProvider, verdict } from '../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import {
  addEvaluation,
  addProvider,
  allResults,
  readRun,
  runToEnd,
  settledRun,
  startRun,
} from '../support/scenario.ts';

const assay = useAssay();
const { api } = assay;
const provider = useProvider();
let p;
beforeAll(async () => {
  p = await addProvider(api, provider);
});

const FIELDS = 'status score error scores { value raw metrics { name value } votes { model raw reason } }';
const BACKTRACKS = { pattern: '^(a+)+$', answer: `${'a'.repeat(60)}!` };

const evaluationOf = (scorers, entries) => addEvaluation(api, { models: [`${p}/m`], scorers, entries });
const resultsOf = async (scorers, entries) =>
  allResults(api, (await runToEnd(api, await evaluationOf(scorers, entries))).id, FIELDS);

it.each([
  ['REGEX', String.raw`^\d+ eggs$`, '18 eggs'],
  ['NUMBER', '9 * 2\n#### 1,800', 'She makes $1800.'],
  ['JSON', '{"a":1,"b":2}', '{"b":2,"a":1}'],
  ['TRANSCRIPTION', 'Block 192.0.2.1 now', '**Block** 192.0.2.1\nnow'],
])('%s works from the expected column with no options', async (kind, expected, right) => {
  provider.script = (call) => call.prompt;
  const results = await resultsOf(
    [{ kind }],
    [right, '?'].map((prompt) => ({ prompt, expected })),
  );
  expect(results).toMatchObject([1, 0].map((score) => ({ status: 'SCORED', score })));
});

it("reports a transcription's metrics by name", async () => {
  provider.script = () => 'Block 192.0.2.7 now';
  const [{ scores }] = await resultsOf(
    [{ kind: 'TRANSCRIPTION' }, { kind: 'EXACT' }],
    [{ prompt: 'x', expected: 'Block 192.0.2.1 now' }],
  );
  const metrics = Object.fromEntries(scores[0].metrics.map(({ name, value }) => [name, value]));
  expect(metrics).toMatchObject({ cer: 1 / 19, wer: 1 / 3, indicatorRecall: 0 });
  expect(scores[1]).toMatchObject({ metrics: [], votes: null });
});

it.each([
  { kind: 'REGEX', regex: { pattern: BACKTRACKS.pattern } },
  { kind: 'JSON', json: { schema: JSON.stringify({ pattern: BACKTRACKS.pattern }), compareFields: false } },
])('stops a runaway pattern in $kind, and scores the other answers', async (scorer) => {
  provider.script = ({ prompt }) => (scorer.kind === 'JSON' ? `"${prompt}"` : prompt);
  expect(await resultsOf([scorer], [{ prompt: BACKTRACKS.answer }, { prompt: 'aaa' }])).toMatchObject([
    { status: 'UNSCORED', score: null, error: expect.stringMatching(/deadline/) },
    { status: 'SCORED', score: 1 },
  ]);
});

it("does not keep one run waiting behind another's runaway pattern", async () => {
  provider.script = (call) => (call.prompt === 'fast' ? 'aaa' : BACKTRACKS.answer);
  const scorers = [{ kind: 'REGEX', regex: { pattern: BACKTRACKS.pattern } }];
  const slow = await startRun(api, await evaluationOf(scorers, 200));
  expect(await resultsOf(scorers, [{ prompt: 'fast' }])).toMatchObject([{ score: 1 }]);
  expect((await readRun(api, slow, 'done')).done).toBeLessThan(100);
  await api.ask(`mutation { cancelRun(id: "${slow}") { id } }`);
});

describe('a panel', () => {
  const panelOf = async (...models) => {
    provider.script = (call) => {
      if (!call.isJudge) return knowItAll(call);
      return call.model.startsWith('down') ? { status: 400, body: 'No.' } : verdict(Number(call.model));
    };
    const judge = { panel: models.map((model) => `${p}/${model}`) };
    return (await resultsOf([{ kind: 'JUDGE', judge }], 1))[0];
  };

  it('takes the median, and shows each vote and their disagreement', async () => {
    expect(await panelOf('10', '0', '8')).toMatchObject({
      score: 0.8,
      scores: [
        {
          raw: 8,
          metrics: [{ name: 'disagreement', value: 1 }],
          votes: [{ model: `${p}/10`, raw: 10 }, { raw: 0 }, { raw: 8 }],
        },
      ],
    });
  });

  it('counts no failure as a vote, and needs most of its members', async () => {
    expect(await panelOf('10', 'down', '5')).toMatchObject({ status: 'SCORED', score: 0.75 });
    expect(await panelOf('10', 'down')).toMatchObject({
      status: 'UNSCORED',
      error: expect.stringMatching(/Only 1 of 2/),
    });
  });
});

it('shows attachments only to a judge that is set to see them', async () => {
  const entries = [
    { prompt: 'q1', expected: 'a1', attachmentIds: [await api.upload('note.txt', 'The gate code is 4412.')] },
  ];
  const judge = (model, seesAttachments) => ({
    kind: 'JUDGE',
    judge: { model: `${p}/${model}`, seesAttachments },
  });
  provider.script = (call) => (call.isJudge ? verdict(10) : 'a1');
  await resultsOf([judge('sighted', true), judge('blind', false)], entries);
  const shown = provider.calls.filter(({ prompt }) => prompt.includes('gate code')).map(({ model }) => model);
  expect(shown).toEqual(['m', 'sighted']);
  expect(provider.calls).toHaveLength(3);
});

it('refuses the OCR engine as a judge on saving, under any name', async () => {
  await api.mutate('createProvider', { name: 'reader', kind: 'TESSERACT' });
  for (const judge of [{ model: 'tesseract/eng' }, { panel: [`${p}/judge`, 'reader/fra'] }]) {
    expect(await refusalOf(evaluationOf([{ kind: 'JUDGE', judge }], 1))).toEqual(
      refusal('BAD_USER_INPUT', /cannot judge/),
    );
  }
});

it('gates a run against its rescored self, and against no run whose rules had another version', async () => {
  provider.script = knowItAll;
  const evaluation = await evaluationOf([{ kind: 'TRANSCRIPTION' }], 3);
  const { id } = await runToEnd(api, evaluation);
  const again = await api.ask(
    `mutation { rescoreRun(id: "${id}", scorers: [{ kind: TRANSCRIPTION }]) { id } }`,
  );
  await settledRun(api, again.id);
  const reasonAgainst = async (baseline) =>
    (await api.ask(`{ compareRuns(baselineId: "${baseline}", runId: "${again.id}") { reason } }`)).reason;
  expect(await reasonAgainst(id)).not.toMatch(/scorers differ/);

  const old = await runToEnd(api, evaluation);
  await assay.sql(
    `UPDATE runs SET plan = jsonb_set(plan::jsonb, '{scorers,0,version}', '0')::json WHERE id = '${old.id}'`,
  );
  expect(await reasonAgainst(old.id)).toMatch(/scorers differ/);
});
