import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { checkBudget } from '#core/costs/budget';
import { conflict, quoted } from '#core/errors';
import { cellCountOf } from '#core/plans/cells';
import type { RowChoice } from '#core/plans/row-selection';
import type { RunPlan } from '#core/plans/run-plan';
import { Database, isUniqueViolation } from '#storage/database/database';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { ReuseRepository } from '#storage/results/reuse.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { SpendRepository } from '#storage/runs/spend.repository';
import { type EvaluationFields, type RunOverrides, RunPlanner } from '../planning/run-planner.ts';
import { RunFeeder } from './run-feeder.ts';

export interface RunRequest extends RowChoice, RunOverrides {
  evaluationId: string;
  /** Changes to the evaluation for this run alone. */
  changes?: Partial<EvaluationFields>;
  idempotencyKey?: string | null;
  /** The run pauses before it could spend more. */
  budgetUsd?: number | null;
  /** An earlier run whose answers are taken wherever the request is identical. */
  reuseAnswersFrom?: string | null;
}

@Injectable()
export class RunStarter {
  constructor(
    private readonly db: Database,
    private readonly evaluations: EvaluationRepository,
    private readonly runs: RunRepository,
    private readonly spend: SpendRepository,
    private readonly reuse: ReuseRepository,
    private readonly planner: RunPlanner,
    private readonly feeder: RunFeeder,
  ) {}

  async planOf(request: RunRequest): Promise<RunPlan> {
    return this.planner.plan(
      { ...(await this.evaluations.get(request.evaluationId)), ...request.changes },
      request,
    );
  }

  /** Freezes a plan and returns. Unless it reuses answers, its cost does not depend on the number of rows. */
  async start(request: RunRequest): Promise<RunRecord> {
    const earlier = await this.earlierRun(request);
    if (earlier) return earlier;
    const plan = await this.planOf(request);
    checkBudget(plan, request.budgetUsd);
    try {
      const run = await this.db.transaction(() => this.create(request, plan));
      log.info({ runId: run.id, total: run.total }, 'Run started');
      await this.feeder.setGoing(run.id);
      return run;
    } catch (error) {
      const rival = isUniqueViolation(error) && (await this.earlierRun(request));
      if (rival) return rival;
      throw error;
    }
  }

  private async create(request: RunRequest, plan: RunPlan): Promise<RunRecord> {
    const { evaluationId, idempotencyKey, budgetUsd, reuseAnswersFrom } = request;
    const reusesRunId =
      typeof reuseAnswersFrom === 'string' ? (await this.runs.get(reuseAnswersFrom)).id : null;
    const run = await this.runs.create({
      evaluationId,
      plan,
      total: cellCountOf(plan),
      idempotencyKey,
      budgetUsd,
      reusesRunId,
    });
    if (run.budgetUsd !== null) await this.spend.openBudget(run.id);
    if (reusesRunId) await this.reuse.index(run.id, reusesRunId);
    await this.feeder.open(run);
    return run;
  }

  private async earlierRun({ evaluationId, idempotencyKey }: RunRequest): Promise<RunRecord | null> {
    if (typeof idempotencyKey !== 'string') return null;
    const run = await this.runs.findByIdempotencyKey(idempotencyKey);
    if (run && run.evaluationId !== evaluationId) {
      throw conflict(
        `The idempotency key ${quoted(idempotencyKey)} started a run of another evaluation. Use a new key.`,
      );
    }
    return run;
  }
}
