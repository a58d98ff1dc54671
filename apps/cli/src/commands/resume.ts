import { isActive } from '#core/plans/run-status';
import { withApi } from '../api/connect.ts';
import { Refusal } from '../exit.ts';
import { ResumeRunDocument } from '../generated/api.ts';
import type { GateOptions, OutputOptions } from '../program/options.ts';
import { baselineOf, requireOtherRun } from '../runs/baseline.ts';
import { concludeRun, prepareOutputs } from '../runs/conclude.ts';
import { findRun } from '../runs/find-run.ts';

export function resume(
  given: string | undefined,
  options: GateOptions & OutputOptions & { budget?: number },
): Promise<number> {
  prepareOutputs(options);
  return withApi({ runsModels: true }, async (api, interrupted) => {
    const run = await findRun(api, given);
    const baseline = await baselineOf(api, options);
    if (baseline) requireOtherRun(baseline, run.id);
    if (!isActive(run.status)) {
      await api.despiteInterruption().ask(ResumeRunDocument, { id: run.id, budgetUsd: options.budget });
    } else if (options.budget !== undefined) {
      throw new Refusal(
        'That run is under way, so its budget cannot change. Leave out --budget to follow it.',
      );
    }
    return concludeRun(api, { id: run.id, baseline, options, interrupted });
  });
}
