import { Injectable } from '@nestjs/common';
import { compareAll, type Comparison } from '#core/comparisons/comparison';
import { checkMargin } from '#core/comparisons/margin';
import { recommend, type Recommendation } from '#core/comparisons/recommendation';
import { planned } from '#core/plans/run-plan';
import { hasEnded } from '#core/plans/run-status';
import { RunComparer } from '#runs/outcomes/run-comparer';
import type { RunRecord } from '#storage/runs/run.entity';
import type { RequestContext } from '../graphql/context.ts';
import { SummariesService } from '../summaries/summaries.service.ts';

type Loader = Pick<RequestContext, 'load'>;

const ALONE: Loader = { load: async (batch, key) => planned((await batch([key]))[0]) };

/** Compares the candidates within a run. With a request's context, the runs of a list share their queries. */
@Injectable()
export class ComparisonsService {
  constructor(
    private readonly comparer: RunComparer,
    private readonly summaries: SummariesService,
  ) {}

  comparisons(run: RunRecord, loader = ALONE): Promise<Comparison[]> {
    return loader.load(this.compareMany, run);
  }

  async recommendation(run: RunRecord, margin: number, loader = ALONE): Promise<Recommendation> {
    checkMargin(margin);
    const [{ overall }, comparisons] = await Promise.all([
      loader.load(this.summaries.ofMany, run),
      this.comparisons(run, loader),
    ]);
    const recommendation = recommend(overall, comparisons, margin);
    if (hasEnded(run.status)) return recommendation;
    return {
      ...recommendation,
      summary: `The run has not ended, so this is provisional. ${recommendation.summary}`,
    };
  }

  private readonly compareMany = async (runs: readonly RunRecord[]): Promise<Comparison[][]> => {
    const contests = new Map(
      runs.filter(({ plan }) => plan.candidates.length > 1).map((run) => [run.id, run]),
    );
    const byRun = new Map<string, Comparison[]>();
    for await (const { runId, candidates } of this.comparer.sheets([...contests.values()]))
      byRun.set(runId, await compareAll(candidates));
    return runs.map(({ id }) => byRun.get(id) ?? []);
  };
}
