import { Injectable } from '@nestjs/common';
import type { EndStatus } from '#core/plans/run-status';
import type { Summary } from '#core/summaries/summary';
import { LOCKS } from '../database/connect.ts';
import { Database } from '../database/database.ts';

/** What an attempt came to, as things stood when it ended. It outlives its run. */
export interface RunOutcome {
  status: EndStatus;
  statusReason: string | null;
  summaries: Summary[];
}

export interface RunEvent extends RunOutcome {
  id: string;
  seq: number;
  runId: string;
  evaluationId: string;
  attempt: number;
}

@Injectable()
export class RunEventRepository {
  constructor(private readonly db: Database) {}

  /**
   * Joins the transaction that ends the run. The lock makes events commit in the order of their numbers, so a
   * reader that has seen one can never later find an earlier one.
   */
  async append(
    run: { id: string; evaluationId: string; attempt: number },
    outcome: RunOutcome,
  ): Promise<void> {
    await this.db.query('SELECT pg_advisory_xact_lock($1)', [LOCKS.runEvents]);
    await this.db.query(
      'INSERT INTO run_events (run_id, evaluation_id, attempt, outcome) VALUES ($1, $2, $3, $4)',
      [run.id, run.evaluationId, run.attempt, JSON.stringify(outcome)],
    );
  }

  async after(seq: number, limit: number): Promise<RunEvent[]> {
    const rows = await this.db.query<Omit<RunEvent, keyof RunOutcome> & { outcome: RunOutcome }>(
      `SELECT id, seq, run_id AS "runId", evaluation_id AS "evaluationId", attempt, outcome
       FROM run_events WHERE seq > $1 ORDER BY seq LIMIT $2`,
      [seq, limit],
    );
    return rows.map(({ outcome, ...event }) => ({ ...event, ...outcome }));
  }

  async latestSeq(): Promise<number> {
    const [row] = await this.db.query<{ seq: number | null }>('SELECT max(seq) AS seq FROM run_events');
    return row?.seq ?? 0;
  }
}
