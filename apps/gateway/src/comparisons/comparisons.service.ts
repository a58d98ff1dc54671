import { Injectable } from '@nestjs/common';
import { compareAll, type Comparison } from '#core/comparisons/comparison';
import { checkMargin } from '#core/comparisons/margin';
import { recommend, type Recommendation } from '#core/comparisons/recommendation';
import { hasEnded } from '#core/plans/run-status';
import { RunComparer } from '#runs/outcomes/run-comparer';
import { StoredSummaries } from '#runs/outcomes/stored-summaries';
import type { RunRecord } from '#storage/runs/run.entity';
import type { RequestContext } from '../graphql/context.ts';

/** Compares the candidates within a run. The runs of a list share their queries. */
@Injectable()
export class ComparisonsService {
  constructor(
    private readonly comparer: RunComparer,
    private readonly summaries: StoredSummaries,
  ) {}

  comparisons(run: RunRecord, context: RequestContext): Promise<Comparison[]> {
    return context.load(this.compareMany, run);
  }

  async recommendation(run: RunRecord, margin: number, context: RequestContext): Promise<Recommendation> {
    checkMargin(margin);
    const [{ overall }, comparisons] = await Promise.all([
      context.load(this.summaries.ofMany, run),
      this.comparisons(run, context),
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
