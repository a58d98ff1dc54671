import { Injectable } from '@nestjs/common';
import { type ShareGrant, type ShareRequest, shareOf } from '#core/costs/budget';
import { Database } from '../database/database.ts';
import { RUN_COST } from './progress.repository.ts';

/**
 * A run's money. Each holder's row has all that it has drawn from the budget, spent or not, so what a dead runner
 * held stays spent. The row whose holder is the run itself has what was spent before there was a budget, and is
 * busy until the calls from that time are over.
 */
@Injectable()
export class SpendRepository {
  constructor(private readonly db: Database) {}

  async recorded(runId: string): Promise<number> {
    const [run] = await this.db.query<{ usd: number }>(`SELECT ${RUN_COST} AS usd FROM runs WHERE id = $1`, [
      runId,
    ]);
    return run?.usd ?? 0;
  }

  /** Records the cost of calls that left no result. */
  async addLoose(runId: string, usd: number): Promise<void> {
    await this.db.query('UPDATE runs SET loose_cost_usd = loose_cost_usd + $2 WHERE id = $1', [runId, usd]);
  }

  async markUnknown(runId: string): Promise<void> {
    await this.db.query('UPDATE runs SET cost_known = false WHERE id = $1', [runId]);
  }

  async openBudget(runId: string): Promise<void> {
    await this.db.query(
      `INSERT INTO run_budget_shares (run_id, holder, usd, busy) VALUES ($1, $1, 0, true) ON CONFLICT DO NOTHING`,
      [runId],
    );
  }

  /** Sets a holder's share to a new total, so asking twice is harmless. Null once the run is deleted. */
  lease(
    runId: string,
    holder: { id: string; runnerId: string },
    request: ShareRequest,
  ): Promise<ShareGrant | null> {
    return this.db.transaction(async () => {
      // The run's row first, as in deleting it, or the two could deadlock.
      await this.db.query('SELECT FROM runs WHERE id = $1 FOR KEY SHARE', [runId]);
      const [earlier] = await this.db.query<{ busy: boolean }>(
        'SELECT busy FROM run_budget_shares WHERE run_id = $1 AND holder = $1 FOR UPDATE',
        [runId],
      );
      if (earlier?.busy && !(await this.countEarlierSpend(runId))) return { usd: 0, isLast: false };
      const [others] = await this.db.query<{ roomUsd: number; busy: boolean }>(
        `SELECT budget_usd - sum(usd) AS "roomUsd",
                coalesce(bool_or(busy AND runner_id IN (SELECT id FROM runners)), false) AS busy
         FROM runs JOIN run_budget_shares ON run_id = runs.id WHERE runs.id = $1 AND holder <> $2 GROUP BY runs.id`,
        [runId, holder.id],
      );
      if (!others) return null;
      const grant = shareOf(request, others.roomUsd, others.busy);
      await this.db.query(
        `INSERT INTO run_budget_shares (run_id, holder, runner_id, usd, busy) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (run_id, holder) DO UPDATE SET usd = $4, busy = $5`,
        [runId, holder.id, holder.runnerId, grant.usd, grant.usd > request.spentUsd],
      );
      return grant;
    });
  }

  /** False while a runner still holds a batch from before the budget, whose calls have reserved nothing. */
  private async countEarlierSpend(runId: string): Promise<boolean> {
    const counted = await this.db.query(
      `UPDATE run_budget_shares SET busy = false, usd = (SELECT ${RUN_COST} FROM runs WHERE id = $1)
       WHERE run_id = $1 AND holder = $1
         AND NOT EXISTS (SELECT FROM run_batches WHERE run_id = $1 AND stale AND owner IS NOT NULL)
       RETURNING holder`,
      [runId],
    );
    return counted.length > 0;
  }
}
