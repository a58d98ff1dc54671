import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { conflict, quoted } from '#core/errors';
import { cellCountOf } from '#core/plans/cells';
import type { RowChoice } from '#core/plans/row-selection';
import { Database, isUniqueViolation } from '#storage/database/database';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { RunPlanner } from '../planning/run-planner.ts';
import { RunFeeder } from './run-feeder.ts';

export interface RunRequest extends RowChoice {
  evaluationId: string;
  idempotencyKey?: string | null;
  /** The run pauses before it could spend more. */
  budgetUsd?: number | null;
}

@Injectable()
export class RunStarter {
  constructor(
    private readonly db: Database,
    private readonly evaluations: EvaluationRepository,
    private readonly runs: RunRepository,
    private readonly planner: RunPlanner,
    private readonly feeder: RunFeeder,
  ) {}

  /** Freezes a plan and returns. Its cost does not depend on the number of rows. */
  async start(request: RunRequest): Promise<RunRecord> {
    const earlier = await this.earlierRun(request);
    if (earlier) return earlier;
    const { evaluationId, idempotencyKey } = request;
    const plan = await this.planner.plan(await this.evaluations.get(evaluationId), request);
    try {
      const run = await this.db.transaction(async () => {
        const created = await this.runs.create({
          evaluationId,
          plan,
          total: cellCountOf(plan),
          idempotencyKey,
        });
        await this.feeder.open(created);
        return created;
      });
      log.info({ runId: run.id, total: run.total }, 'Run started');
      // The run exists whether or not this works, and the sweep would feed it.
      await this.feeder
        .feed(run.id)
        .catch((err: unknown) => log.warn({ err, runId: run.id }, 'Feeding failed'));
      return run;
    } catch (error) {
      const rival = isUniqueViolation(error) && (await this.earlierRun(request));
      if (rival) return rival;
      throw error;
    }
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
