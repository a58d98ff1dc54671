import { extname } from 'node:path';
import { quoted } from '#core/errors';
import { named } from '../api/catalogue.ts';
import type { Api } from '../api/client.ts';
import { withApi } from '../api/connect.ts';
import { Refusal } from '../exit.ts';
import { DatasetExportUrlsDocument, type ExportFormat, RunExportUrlDocument } from '../generated/api.ts';
import { warn } from '../output/terminal.ts';
import { existing, lookUpRun } from '../runs/find-run.ts';

interface ExportOptions {
  output?: string;
  format?: string;
}

const FORMATS: ExportFormat[] = ['CSV', 'JSONL', 'ZIP'];

function formatOf({ output = '', format = extname(output).slice(1) || 'csv' }: ExportOptions): ExportFormat {
  const known = FORMATS.find((name) => name === format.toUpperCase());
  if (!known)
    throw new Refusal(
      `Assay exports CSV, JSONL and ZIP. Give ${output} one of those extensions, or add --format.`,
    );
  if (known === 'ZIP' && !output && process.stdout.isTTY)
    throw new Refusal('A ZIP needs a file: add --output.');
  return known;
}

async function urlOf(api: Api, wanted: string, format: ExportFormat): Promise<string> {
  const found = await api.ask(DatasetExportUrlsDocument, { id: wanted, name: wanted, format });
  const dataset = found.dataset ?? named(found.datasets.nodes, 'dataset', wanted);
  if (dataset) return dataset.exportUrl;
  const run = await lookUpRun(api, wanted);
  if (!run) throw new Refusal(`There is no dataset or run ${quoted(wanted)}.`);
  return existing((await api.ask(RunExportUrlDocument, { id: run.id, format })).run, run.id).exportUrl;
}

export function exportData(wanted: string, options: ExportOptions): Promise<void> {
  const format = formatOf(options);
  return withApi({ runsModels: false }, async (api) => {
    const url = await urlOf(api, wanted, format);
    if (!options.output) return api.download(url, process.stdout);
    await api.save(url, options.output);
    warn(`Saved ${options.output}.`);
  });
}
