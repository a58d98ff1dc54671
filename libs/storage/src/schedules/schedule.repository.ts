import { Injectable } from '@nestjs/common';
import type { Timing } from '#core/schedules/cron';
import { Database } from '../database/database.ts';

export interface Schedule extends Timing {
  evaluationId: string;
  budgetUsd: number | null;
  nextRunAt: Date | null;
  /** Why its last due time started no run. */
  lastProblem: string | null;
}

export interface DueSchedule extends Schedule {
  nextRunAt: Date;
  /** PostgreSQL's clock, which all runners share. */
  now: Date;
  /** The idempotency keys of the evaluation's queued and running runs. */
  activeKeys: (string | null)[];
}

const COLUMNS = `evaluation_id AS "evaluationId", cron, time_zone AS "timeZone", budget_usd AS "budgetUsd",
  next_run_at AS "nextRunAt", last_problem AS "lastProblem"`;

@Injectable()
export class ScheduleRepository {
  constructor(private readonly db: Database) {}

  readonly findMany = async (evaluationIds: readonly string[]): Promise<(Schedule | null)[]> => {
    const rows = await this.db.query<Schedule>(
      `SELECT ${COLUMNS} FROM schedules WHERE evaluation_id = ANY ($1)`,
      [evaluationIds],
    );
    return evaluationIds.map((id) => rows.find(({ evaluationId }) => evaluationId === id) ?? null);
  };

  async save({
    evaluationId,
    cron,
    timeZone,
    budgetUsd,
    nextRunAt,
  }: Omit<Schedule, 'lastProblem'>): Promise<void> {
    await this.db.query(
      `INSERT INTO schedules (evaluation_id, cron, time_zone, budget_usd, next_run_at) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (evaluation_id)
       DO UPDATE SET cron = $2, time_zone = $3, budget_usd = $4, next_run_at = $5, last_problem = NULL`,
      [evaluationId, cron, timeZone, budgetUsd, nextRunAt],
    );
  }

  async delete(evaluationId: string): Promise<void> {
    await this.db.query('DELETE FROM schedules WHERE evaluation_id = $1', [evaluationId]);
  }

  due(): Promise<DueSchedule[]> {
    return this.db.query<DueSchedule>(
      `SELECT ${COLUMNS}, now() AS now,
              array(SELECT idempotency_key FROM runs
                    WHERE evaluation_id = s.evaluation_id AND status IN ('QUEUED', 'RUNNING')) AS "activeKeys"
       FROM schedules s WHERE next_run_at <= now()`,
    );
  }

  /** Moves on from a due time, unless another runner or an admin already has. */
  async advance(due: DueSchedule, next: Date | null, problem: string | null): Promise<void> {
    await this.db.query(
      'UPDATE schedules SET next_run_at = $3, last_problem = $4 WHERE evaluation_id = $1 AND next_run_at = $2',
      [due.evaluationId, due.nextRunAt, next, problem],
    );
  }
}
