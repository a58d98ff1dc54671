import { Injectable } from '@nestjs/common';
import type { Gate } from '#core/comparisons/gate';
import type { RunStatus } from '#core/plans/run-status';
import type { Summary } from '#core/summaries/summary';
import { LOCKS } from '../database/connect.ts';
import { Database } from '../database/database.ts';

/** What an attempt came to, as things stood when it ended or paused. It outlives its run. */
export interface RunOutcome {
  status: Exclude<RunStatus, 'QUEUED' | 'RUNNING'>;
  statusReason: string | null;
  summaries: Summary[];
  /** The verdict against its evaluation's baseline. */
  gate: Gate | null;
}

interface EventSubject {
  id: string;
  evaluationId: string;
  attempt: number;
}

export interface RunEvent extends RunOutcome {
  id: string;
  seq: number;
  createdAt: Date;
  runId: string;
  evaluationId: string;
  attempt: number;
}

@Injectable()
export class RunEventRepository {
  constructor(private readonly db: Database) {}

  /**
   * Writes an event, and a delivery for each webhook, in the transaction that ends or pauses the run. The lock
   * makes events commit in the order of their numbers, so a reader that has seen one never finds an earlier one.
   */
  async append(run: EventSubject, outcome: RunOutcome): Promise<void> {
    await this.db.query('SELECT pg_advisory_xact_lock($1)', [LOCKS.runEvents]);
    await this.db.query(
      `WITH event AS (
         INSERT INTO run_events (run_id, evaluation_id, attempt, ends_attempt, outcome) VALUES ($1, $2, $3, $4, $5)
         RETURNING id)
       INSERT INTO webhook_deliveries (webhook_id, event_id)
       SELECT hook.id, event.id FROM event,
         (SELECT id FROM webhooks WHERE enabled AND $2 = coalesce(evaluation_id, $2) FOR KEY SHARE) hook`,
      [run.id, run.evaluationId, run.attempt, outcome.status !== 'PAUSED', JSON.stringify(outcome)],
    );
  }

  /** The log of ended attempts. Pauses go only to webhooks. */
  after(seq: number, limit: number): Promise<RunEvent[]> {
    return this.select('ends_attempt AND seq > $1 ORDER BY seq LIMIT $2', [seq, limit]);
  }

  readonly findMany = async (ids: readonly string[]): Promise<(RunEvent | null)[]> => {
    const events = new Map((await this.select('id = ANY ($1)', [ids])).map((event) => [event.id, event]));
    return ids.map((id) => events.get(id) ?? null);
  };

  async latestSeq(): Promise<number> {
    const [row] = await this.db.query<{ seq: number | null }>(
      'SELECT max(seq) AS seq FROM run_events WHERE ends_attempt',
    );
    return row?.seq ?? 0;
  }

  private async select(where: string, parameters: unknown[]): Promise<RunEvent[]> {
    const rows = await this.db.query<Omit<RunEvent, keyof RunOutcome> & { outcome: RunOutcome }>(
      `SELECT id, seq, created_at AS "createdAt", run_id AS "runId", evaluation_id AS "evaluationId", attempt, outcome
       FROM run_events WHERE ${where}`,
      parameters,
    );
    return rows.map(({ outcome, ...event }) => ({ ...outcome, ...event }));
  }
}
