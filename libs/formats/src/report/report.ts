import { WorkerPool } from '#config/worker-pool';
import type { ReportData } from './report-data.ts';

const pool = new WorkerPool('libs/formats/src/report/report.worker.ts');

/** A run's report as one HTML file. It is made in a worker thread, since diffs can take seconds. */
export function renderReport(data: ReportData): Promise<string> {
  return pool.run({ name: 'renderPage', input: data, deadlineMs: 120_000 });
}
