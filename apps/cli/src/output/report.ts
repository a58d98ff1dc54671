import { join, resolve } from 'node:path';
import type { Api } from '../api/client.ts';
import { ReportUrlDocument } from '../generated/api.ts';
import { existing } from '../runs/find-run.ts';
import { nameOf } from '../runs/outcome.ts';
import { fact, isTerminal, print } from './terminal.ts';

export const REPORTS_FOLDER = 'assay-reports';

/** Saves a run's report, and opens it for a person at a terminal. */
export async function saveReport(
  api: Api,
  id: string,
  given: string | undefined,
  opens: boolean,
): Promise<void> {
  const run = existing((await api.ask(ReportUrlDocument, { id })).run, id);
  const stem = `${nameOf(run).slice(0, 40)}-${id.slice(-8)}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  const file = given ?? join(REPORTS_FOLDER, `${stem}.html`);
  await api.save(run.reportUrl, file);
  print(fact('Report', file));
  if (!opens || !isTerminal(process.stdout)) return;
  const { default: open } = await import('open');
  // Where there is no browser, the path above is enough.
  await open(resolve(file)).catch(() => {});
}
