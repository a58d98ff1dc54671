import { withApi } from '../api/connect.ts';
import { saveReport } from '../output/report.ts';
import { findRun } from '../runs/find-run.ts';

export function report(
  given: string | undefined,
  { output, open }: { output?: string; open: boolean },
): Promise<void> {
  return withApi({ runsModels: false }, async (api) =>
    saveReport(api, (await findRun(api, given)).id, output, open),
  );
}
