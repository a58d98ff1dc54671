import { Injectable } from '@nestjs/common';
import { planned } from '#core/plans/run-plan';
import { type Change, changesBetween } from '#core/summaries/changes';
import type { Summary } from '#core/summaries/summary';
import { StoredSummaries } from '#runs/outcomes/stored-summaries';
import { type Page, pageOf } from '#storage/database/pages';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { type HistoryRequest, SummaryRepository } from '#storage/summaries/summary.repository';

export interface HistoryPoint {
  run: RunRecord;
  summaries: Summary[];
  /** Since the point before it. */
  changes: Change[];
}

@Injectable()
export class HistoryService {
  constructor(
    private readonly stored: SummaryRepository,
    private readonly runs: RunRepository,
    private readonly summaries: StoredSummaries,
  ) {}

  /** Each evaluation's completed runs of whole datasets, newest first. */
  readonly pages = async (requests: readonly HistoryRequest[]): Promise<Page<HistoryPoint>[]> => {
    const histories = await this.stored.histories(requests);
    const runs = (await this.runs.findMany(histories.flatMap(({ runIds }) => runIds))).filter(
      (run) => run !== null,
    );
    const summaries = await this.summaries.ofMany(runs);
    const byId = new Map(runs.map((run, at) => [run.id, { run, summaries: planned(summaries[at]).overall }]));
    return histories.map(({ runIds, count }, at) => {
      const points = runIds
        .flatMap((id) => byId.get(id) ?? [])
        .map((point, place, all) => {
          const before = all[place + 1];
          return { ...point, changes: before ? changesBetween(before.run.plan, point.run.plan) : [] };
        });
      return pageOf(points, planned(requests[at]).first, () => Promise.resolve(count));
    });
  };
}
