import { withApi } from '../api/connect.ts';
import { EXIT } from '../exit.ts';
import { showChecks } from '../output/show-outcome.ts';
import { fact, print } from '../output/terminal.ts';
import type { MarginOptions } from '../program/options.ts';
import { compareWith, findBaseline, requireOtherRun } from '../runs/baseline.ts';
import { findRun } from '../runs/find-run.ts';
import { baselineCheck, errorsOf, verdictOf } from '../runs/gate.ts';
import { readOutcome } from '../runs/outcome.ts';

export function compare(against: string, given: string | undefined, options: MarginOptions): Promise<number> {
  return withApi({ runsModels: false }, async (api) => {
    const baseline = await findBaseline(api, against);
    const { id } = await findRun(api, given);
    requireOtherRun(baseline, id);
    const checks = errorsOf((await readOutcome(api, id)).run);
    if (checks.length === 0)
      checks.push(baselineCheck(await compareWith(api, baseline, id, options), options));
    print(fact('Baseline', against), fact('Run', id));
    showChecks(checks);
    return EXIT[verdictOf(checks)];
  });
}
