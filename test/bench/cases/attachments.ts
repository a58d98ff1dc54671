// The runner's memory with 300 rows that share one 3 MB image, and with 300 different PDFs of 1 MB, sent whole and
// as text. Each gets a new runner, which does a third of the rows and then all: flat memory gives two like peaks.
import { noisyPng, pdfOf, proseOf } from '../../e2e/documents/files.ts';
import { addEvaluation, addProvider } from '../../support/scenario.ts';
import { memoryOf, report, timeRun, withStack } from '../support/measure.ts';
import { startProviderProcess } from '../support/provider-process.ts';
import { scaled } from '../support/workload.ts';

const ROWS = scaled(300);

async function sharedImage(api) {
  return Array(ROWS).fill(await api.upload('photo.png', noisyPng(3e6)));
}

async function differentPdfs(api) {
  const ids: string[] = [];
  const padding = noisyPng(1e6);
  for (let row = 0; row < ROWS; row++) {
    const pages = [1, 2, 3].map((page) => proseOf(`report ${row}, page ${page}`));
    const pad = ({ context }) => context.register(context.stream(padding));
    ids.push(await api.upload(`report-${row}.pdf`, await pdfOf(pages, pad)));
  }
  return ids;
}

const CASES = [
  ['One shared image', sharedImage, 'NATIVE_PDF'],
  ['Different PDFs, sent whole', differentPdfs, 'NATIVE_PDF'],
  ['Different PDFs, as text', differentPdfs, 'EXTRACTED_TEXT'],
] as const;

export default async function attachments() {
  const provider = await startProviderProcess();
  for (const [label, upload, pdfDelivery] of CASES) {
    await withStack(async ({ api, pids }) => {
      const name = `${await addProvider(api, provider, { maxConcurrency: 64 })}/slow-50`;
      await api.mutate('configureModel', { name, vision: true, pdfDelivery }, 'name');
      const entries = (await upload(api)).map((id) => ({
        prompt: 'Read it.',
        expected: 'x',
        attachmentIds: [id],
      }));
      const evaluationId = await addEvaluation(api, { entries, models: [name] });
      for (const to of [Math.ceil(ROWS / 3), ROWS]) {
        const { rate } = await timeRun(api, evaluationId, { rows: { from: 1, to } });
        report(`${label}: the runner's peak after ${to} rows`, memoryOf(pids['runner-1']), 'MB');
        if (to === ROWS) report(label, rate, 'results/s');
      }
    });
  }
  provider.stop();
}
