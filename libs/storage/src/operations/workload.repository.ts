import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

export interface Workload {
  waitingCells: number;
  activeRuns: number;
  runners: number;
}

@Injectable()
export class WorkloadRepository {
  constructor(private readonly db: Database) {}

  async read(): Promise<Workload | undefined> {
    const [workload] = await this.db.query<Workload>(
      `SELECT count(*) AS "activeRuns",
              coalesce(sum(total - (SELECT coalesce(sum(count), 0) FROM run_tallies
                                    WHERE run_id = runs.id AND status <> 'ANSWERED')), 0) AS "waitingCells",
              (SELECT count(*) FROM runners WHERE seen_at > now() - interval '10 seconds') AS runners
       FROM runs WHERE status IN ('QUEUED', 'RUNNING')`,
    );
    return workload;
  }
}
