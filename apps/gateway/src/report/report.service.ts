import { Injectable } from '@nestjs/common';
import { compareAll, DEFAULT_MARGIN } from '#core/comparisons/comparison';
import { recommend } from '#core/comparisons/recommendation';
import { cellReader } from '#core/datasets/dataset';
import { isPartial, rowCountOf } from '#core/plans/cells';
import { planned } from '#core/plans/run-plan';
import type { RunSummaries } from '#core/summaries/summary';
import { renderReport } from '#formats/report/report';
import { REPORT_LIMITS, type ReportData, type TrendPoint } from '#formats/report/report-data';
import { RunComparer } from '#runs/outcomes/run-comparer';
import { StoredGates } from '#runs/outcomes/stored-gates';
import { StoredSummaries } from '#runs/outcomes/stored-summaries';
import { RunEntries } from '#runs/planning/run-entries';
import { ProgressRepository } from '#storage/runs/progress.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { HistoryService } from '../summaries/history.service.ts';
import { SegmentsService } from '../summaries/segments.service.ts';
import { ReportEntries } from './report-entries.ts';

const TREND_RUNS = 30;
const SAMPLED_ROWS = 200;
const MOST_SEGMENT_COLUMNS = 3;
const MOST_SEGMENT_VALUES = 40;

/** Gathers what a run's report shows, from the same services as the API. */
@Injectable()
export class ReportService {
  constructor(
    private readonly summaries: StoredSummaries,
    private readonly comparer: RunComparer,
    private readonly segmentation: SegmentsService,
    private readonly history: HistoryService,
    private readonly gates: StoredGates,
    private readonly progress: ProgressRepository,
    private readonly rows: RunEntries,
    private readonly entries: ReportEntries,
  ) {}

  async render(run: RunRecord): Promise<string> {
    const summaries = await this.summaries.of(run);
    const sheet = await this.comparer.sheet(run);
    const entries = run.superseded ? [] : await this.entries.worst(run, sheet);
    const [gate = null] = await this.gates.ofMany([run]);
    const comparisons = await compareAll(sheet.candidates);
    const leaders = new Set(
      summaries.overall.slice(0, REPORT_LIMITS.pairs + 1).map(({ candidate }) => candidate.id),
    );
    return renderReport({
      run: { ...run, costUsd: (await this.progress.find(run.id))?.costUsd ?? null },
      summaries: summaries.overall,
      comparisons: comparisons.filter(({ a, b }) => leaders.has(a.id) && leaders.has(b.id)),
      recommendation: recommend(summaries.overall, comparisons, gate?.margin ?? DEFAULT_MARGIN),
      gate,
      segments: run.superseded ? [] : await this.segments(run, summaries),
      trend: await this.trend(run),
      entries,
      pictures: await this.entries.pictures(entries),
    });
  }

  private async segments(run: RunRecord, { byDataset }: RunSummaries): Promise<ReportData['segments']> {
    const datasets = run.plan.datasets.map(({ name, rows }, at) => ({
      value: name,
      entryCount: rows.count,
      summaries: planned(byDataset[at]),
    }));
    const columns = await this.categoryColumns(run);
    const byColumn = await this.segmentation.ofMany(columns.map((column) => ({ run, column })));
    return [
      ...(datasets.length > 1 ? [{ column: 'Dataset', segments: datasets }] : []),
      ...columns.map((column, at) => ({ column, segments: planned(byColumn[at]) })),
    ];
  }

  /** The columns whose values, in a spread of rows, are few and short enough to be categories. */
  private async categoryColumns({ plan }: RunRecord): Promise<string[]> {
    const total = rowCountOf(plan);
    // Steps of the golden ratio cannot fall in with a column that repeats every so many rows.
    const spread = Array.from({ length: SAMPLED_ROWS }, (_, step) =>
      Math.floor(((step * 0.618_033_988_75) % 1) * total),
    );
    const sample = [...(await this.rows.load(plan, spread)).values()];
    const columns = plan.datasets.flatMap((dataset) =>
      dataset.columns.filter(
        (column) => column !== dataset.promptColumn && column !== dataset.expectedColumn,
      ),
    );
    const isCategory = (column: string): boolean => {
      const values = [...new Set(sample.map((entry) => cellReader(entry.shape, entry)(column)))];
      const few = values.length <= Math.min(MOST_SEGMENT_VALUES, sample.length / 2);
      return values.length > 1 && few && values.every((value) => value.length <= 60);
    };
    return [...new Set(columns)].filter(isCategory).slice(0, MOST_SEGMENT_COLUMNS);
  }

  private async trend(run: RunRecord): Promise<TrendPoint[]> {
    if (isPartial(run.plan) || run.status !== 'COMPLETED') return [];
    const [page] = await this.history.pages([
      { evaluationId: run.evaluationId, first: TREND_RUNS, after: run.seq + 1 },
    ]);
    return planned(page)
      .items.toReversed()
      .map((point) => ({
        at: point.run.createdAt,
        summaries: point.summaries,
        changes: point.changes.map(({ description }) => description),
      }));
  }
}
