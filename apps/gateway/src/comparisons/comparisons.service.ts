import { Injectable } from '@nestjs/common';
import { compareAll, type Comparison } from '#core/comparisons/comparison';
import { checkMargin } from '#core/comparisons/margin';
import { recommend, type Recommendation } from '#core/comparisons/recommendation';
import { hasEnded } from '#core/plans/run-status';
import { RunComparer } from '#runs/outcomes/run-comparer';
import type { RunRecord } from '#storage/runs/run.entity';
import { SummariesService } from '../summaries/summaries.service.ts';

/** Compares the candidates of one run. */
@Injectable()
export class ComparisonsService {
  /** Each request reads its own record of a run, so this lasts no longer than the request. */
  private readonly known = new WeakMap<RunRecord, Promise<Comparison[]>>();

  constructor(
    private readonly comparer: RunComparer,
    private readonly summaries: SummariesService,
  ) {}

  comparisons(run: RunRecord): Promise<Comparison[]> {
    const comparisons = this.known.get(run) ?? this.compare(run);
    this.known.set(run, comparisons);
    return comparisons;
  }

  async recommendation(run: RunRecord, margin: number): Promise<Recommendation> {
    checkMargin(margin);
    const recommendation = recommend(
      (await this.summaries.of(run)).overall,
      await this.comparisons(run),
      margin,
    );
    if (hasEnded(run.status)) return recommendation;
    return {
      ...recommendation,
      summary: `The run has not ended, so this is provisional. ${recommendation.summary}`,
    };
  }

  private async compare(run: RunRecord): Promise<Comparison[]> {
    return run.plan.candidates.length < 2 ? [] : compareAll((await this.comparer.sheet(run)).candidates);
  }
}
