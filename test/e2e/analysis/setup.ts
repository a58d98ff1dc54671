import { knowItAll, useProvider } from '../../providers/simulated-provider.ts';
import { useAssay } from '../../support/assay.ts';
import { addEvaluation, addProvider, numberedEntries, runToEnd } from '../../support/scenario.ts';

export const assay = useAssay();
export const provider = useProvider();
export const { api } = assay;
export let p;
beforeAll(async () => {
  p = await addProvider(api, provider, { maxRetries: 0 });
});

export const rowOf = (call) => Number(call.prompt.slice(1));
export const judge = (model = 'judge') => [{ kind: 'JUDGE', judge: { model: `${p}/${model}` } }];

/** The model `misses-7` gets the first seven entries wrong. */
const byName = (call) =>
  !call.isJudge && rowOf(call) <= Number(call.model.split('-')[1]) ? 'no' : knowItAll(call);
beforeEach(() => {
  provider.script = byName;
});

export async function run({ models = ['m'], ...evaluation }: any, fields = 'id') {
  const input = { ...evaluation, models: models.map((model) => `${p}/${model}`) };
  return runToEnd(api, await addEvaluation(api, input), {}, fields);
}

export const GATE = 'verdict reason comparable comparisons { pairedEntries difference }';
export const compare = (baseline, other, args = '', fields = GATE) =>
  api.ask(`{ compareRuns(baselineId: "${baseline.id}", runId: "${other.id}", ${args}) { ${fields} } }`);
export const override = (resultId, score, rest = {}) =>
  api.mutate(
    'overrideScore',
    { resultId, score, reason: 'Read it.', ...rest },
    'status score passed scores { value } override { reason reviewer keyName createdAt originalScore }',
  );

export const withTopics = (topics) =>
  numberedEntries(topics.length).map((entry, at) => ({
    ...entry,
    cells: [{ column: 'topic', value: topics[at] }],
  }));
