import { addEvaluation, addProvider, importFile } from '../../support/scenario.ts';
import { withStack } from './measure.ts';
import { startProviderProcess } from './provider-process.ts';

/** A size of work, shrunk by BENCH_SCALE for a quick try. */
export const scaled = (size) => Math.ceil(size * Number(process.env.BENCH_SCALE ?? 1));

export function questionsCsv(rows) {
  const line = (_, row) =>
    `What is the name of item ${row} in the catalogue?,Item ${row} is called widget ${row * 7},shelf ${row % 12}`;
  return `question,gold,shelf\n${Array.from({ length: rows }, line).join('\n')}\n`;
}

/** An evaluation of `rows` questions on two models, judged against the expected answer unless `judged` is false. */
export async function addWorkload(
  api,
  providerName,
  { rows, prefix = '', judged = true, models = ['a', 'b'], trials = 1 },
) {
  const dataset = await importFile(api, 'questions.csv', questionsCsv(rows), { expectedColumn: 'gold' });
  return addEvaluation(api, {
    datasetIds: [dataset.id],
    models: models.map((model) => `${providerName}/${prefix}${model}`),
    trials,
    promptTemplate: 'Answer briefly: {question}',
    scorers: [
      judged ? { kind: 'JUDGE', judge: { model: `${providerName}/${prefix}judge` } } : { kind: 'CONTAINS' },
    ],
  });
}

/** Runs `work` on a new local stack with a provider that allows `inFlight` calls. */
export async function withProvider({ inFlight, env = {} }, work) {
  const provider = await startProviderProcess();
  try {
    return await withStack(async (stack) => {
      const name = await addProvider(stack.api, provider, { maxConcurrency: inFlight });
      return work({
        stack,
        api: stack.api,
        provider,
        workload: (options) => addWorkload(stack.api, name, options),
      });
    }, env);
  } finally {
    provider.stop();
  }
}
