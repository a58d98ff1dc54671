import { quoted } from '#core/errors';
import { counted } from '#core/figures';
import { allEvaluations, named } from '../api/catalogue.ts';
import { withApi } from '../api/connect.ts';
import { Refusal } from '../exit.ts';
import { RunsDocument } from '../generated/api.ts';
import { runList } from '../output/run-list.ts';
import { print, warn } from '../output/terminal.ts';

export function runs(wanted: string | undefined, { limit }: { limit: number }): Promise<void> {
  return withApi({ runsModels: false }, async (api) => {
    const evaluation = wanted === undefined ? null : named(await allEvaluations(api), 'evaluation', wanted);
    if (evaluation === undefined) throw new Refusal(`There is no evaluation ${quoted(wanted ?? '')}.`);
    const { nodes, totalCount } = (
      await api.ask(RunsDocument, { evaluationId: evaluation?.id, first: limit })
    ).runs;
    if (totalCount === 0) return warn('There are no runs yet. `assay run --help` shows how to start one.');
    print(...runList(nodes));
    if (totalCount > nodes.length)
      warn(`And ${counted(totalCount - nodes.length, 'older run')}: raise --limit.`);
  });
}
