import { addEvaluation, addProvider, importFile } from '../../support/scenario.ts';

export function questionsCsv(rows) {
  const line = (_, row) =>
    `What is the name of item ${row} in the catalogue?,Item ${row} is called widget ${row * 7}`;
  return `question,gold\n${Array.from({ length: rows }, line).join('\n')}\n`;
}

/** An evaluation of `rows` questions on two models, judged against the expected answer. */
export async function judgedEvaluation(api, provider, { rows, inFlight, prefix = '' }) {
  const name = await addProvider(api, provider, { maxConcurrency: inFlight });
  const dataset = await importFile(api, 'questions.csv', questionsCsv(rows), { expectedColumn: 'gold' });
  return addEvaluation(api, {
    datasetIds: [dataset.id],
    models: [`${name}/${prefix}a`, `${name}/${prefix}b`],
    promptTemplate: 'Answer briefly: {question}',
    scorers: [{ kind: 'JUDGE', judge: { model: `${name}/${prefix}judge` } }],
  });
}
