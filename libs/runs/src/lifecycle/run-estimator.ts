import { Injectable } from '@nestjs/common';
import { estimateRun, likelyInputOf, type Precedent, type RunEstimate } from '#core/costs/estimate';
import { candidateKey, scoringKey } from '#core/costs/request-key';
import { rowCountOf } from '#core/plans/cells';
import { planned, type RunPlan } from '#core/plans/run-plan';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { UsageRepository } from '#storage/runs/usage.repository';
import { RunEntries, type RunEntry } from '../planning/run-entries.ts';
import { type RunRequest, RunStarter } from './run-starter.ts';

const SAMPLED_ROWS = 200;
const EARLIER_RUNS = 5;

/** Says what a run would call and cost, from a sample of its entries and its evaluation's latest runs. */
@Injectable()
export class RunEstimator {
  constructor(
    private readonly starter: RunStarter,
    private readonly runs: RunRepository,
    private readonly entries: RunEntries,
    private readonly usage: UsageRepository,
  ) {}

  async estimate(request: RunRequest): Promise<RunEstimate> {
    const plan = await this.starter.planOf(request);
    const precedents: (Precedent | undefined)[] = plan.candidates.map(() => undefined);
    const earlier = await this.runs.latestOf(request.evaluationId, EARLIER_RUNS);
    for (const run of earlier) {
      if (!precedents.includes(undefined)) break;
      for (const [at, precedent] of (await this.precedentsIn(run, plan)).entries())
        precedents[at] ??= precedent;
    }
    return estimateRun(plan, await this.sampleOf(plan), precedents);
  }

  private async precedentsIn(run: RunRecord, plan: RunPlan): Promise<(Precedent | undefined)[]> {
    const [seen, sample] = await Promise.all([this.usage.seenIn(run.id), this.sampleOf(run.plan)]);
    const unjudged = scoringKey(run.plan) === scoringKey(plan) ? {} : { judgeInput: null, judgeOutput: null };
    const identity = (of: RunPlan, at: number): string => {
      const candidate = planned(of.candidates[at]);
      return candidate.label + candidateKey(of, candidate);
    };
    const byIdentity = new Map(seen.map((usage) => [identity(run.plan, usage.candidate), usage]));
    return plan.candidates.map((_, at) => {
      const usage = byIdentity.get(identity(plan, at));
      if (!usage) return undefined;
      const likelyInput = likelyInputOf(run.plan, planned(run.plan.candidates[usage.candidate]), sample);
      return { usage: { ...usage, ...unjudged }, likelyInput };
    });
  }

  private async sampleOf(plan: RunPlan): Promise<RunEntry[]> {
    const rows = Array.from({ length: SAMPLED_ROWS }, (_, at) =>
      Math.floor((at * rowCountOf(plan)) / SAMPLED_ROWS),
    );
    return [...(await this.entries.load(plan, rows)).values()];
  }
}
