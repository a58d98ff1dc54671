import { withApi } from '../api/connect.ts';
import { EXIT, Refusal } from '../exit.ts';
import { StartRunDocument } from '../generated/api.ts';
import { estimateFacts } from '../output/preview.ts';
import { print } from '../output/terminal.ts';
import type { RunOptions } from '../program/options.ts';
import { baselineOf } from '../runs/baseline.ts';
import { concludeRun, prepareOutputs } from '../runs/conclude.ts';
import { estimateOf } from '../runs/estimate.ts';
import { findRun } from '../runs/find-run.ts';
import { Drafts } from '../suites/drafts.ts';
import { prepareRun } from '../suites/prepare-run.ts';
import { ensureProviders } from '../suites/providers.ts';
import { suiteOf } from '../suites/suite.ts';

export async function run(target: string, options: RunOptions): Promise<number> {
  const { dryRun, rows, sample, reuse } = options;
  const suite = await suiteOf(target, options);
  if (suite.dataset && suite.agents.length === 0 && !suite.settings.models?.length) {
    throw new Refusal('There is nothing to run. Name a model, as in `--model openai/gpt-5-mini`.');
  }
  if (!dryRun) prepareOutputs(options, [target, suite.dataset?.file ?? target]);

  return withApi({ runsModels: !dryRun }, async (api, interrupted) => {
    const baseline = await baselineOf(api, options);
    const reuseAnswersFrom = reuse === undefined ? undefined : (await findRun(api, reuse)).id;
    await ensureProviders(api, options);
    await using drafts = new Drafts(api);
    const prepared = await prepareRun(api, suite, { dryRun, rows, sample, drafts });
    const input = { ...prepared.input, rows, sample, budgetUsd: suite.budgetUsd, reuseAnswersFrom };
    print(...estimateFacts(await estimateOf(api, input), suite.budgetUsd));
    if (dryRun) return EXIT.pass;
    drafts.keep();
    await prepared.save?.();
    // Cut short, this call could leave a run that nobody knows of, and so cannot cancel.
    const { id } = (await api.despiteInterruption().ask(StartRunDocument, { input })).startRun;
    return concludeRun(api, { id, baseline, options: { ...options, segment: suite.segments }, interrupted });
  });
}
