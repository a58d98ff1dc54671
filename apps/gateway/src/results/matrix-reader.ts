import { Injectable } from '@nestjs/common';
import { type CandidateRef, candidateRefs } from '#core/plans/candidates';
import { cellsAt, rowSizeOf } from '#core/plans/cells';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import { meanOfKnown } from '#core/statistics/moments';
import { RunEntries, type RunEntry } from '#runs/planning/run-entries';
import type { Page, PageRequest } from '#storage/database/pages';
import { ResultRepository } from '#storage/results/result.repository';
import type { RequestContext } from '../graphql/context.ts';
import { type ResultFilter, ResultFilters, rowsOf } from './result-filters.ts';
import { ResultReader, type ResultView } from './result-reader.ts';

/** A page is cut short rather than hold more results than this, unless one entry alone does. */
const MOST_RESULTS = 2000;

export interface MatrixCell {
  candidate: CandidateRef;
  meanScore: number | null;
  passRate: number | null;
  results: ResultView[];
}

export interface MatrixRow {
  row: number;
  entry: RunEntry;
  cells: MatrixCell[];
}

type MatrixFilter = Pick<ResultFilter, 'datasetId' | 'disagreement' | 'search'>;

function cellOf(candidate: CandidateRef, results: ResultView[]): MatrixCell {
  const meanOf = (measure: 'score' | 'passed'): number | null =>
    meanOfKnown(results.map((result) => result[measure]));
  return { candidate, meanScore: meanOf('score'), passRate: meanOf('passed'), results };
}

@Injectable()
export class MatrixReader {
  constructor(
    private readonly reader: ResultReader,
    private readonly results: ResultRepository,
    private readonly filters: ResultFilters,
    private readonly entries: RunEntries,
  ) {}

  async page(
    run: PlannedRun,
    filter: MatrixFilter,
    { first, after }: PageRequest,
    context: RequestContext,
  ): Promise<Page<MatrixRow>> {
    const { plan } = run;
    const size = Math.min(first, Math.max(1, Math.floor(MOST_RESULTS / rowSizeOf(plan))));
    const { ahead, count } = await this.rowsAfter(run, filter, { first: size + 1, after }, context);
    const rows = ahead.slice(0, size);
    const [results, entries] = await Promise.all([
      context.load(this.reader.atMany, { run, cells: cellsAt(plan, rows) }),
      context.loadAll(
        this.entries.at,
        rows.map((row) => ({ plan, row })),
      ),
    ]);
    const tries = Map.groupBy(results, ({ cell }) => Math.floor(cell / plan.trials));
    const candidates = candidateRefs(run);
    const items = rows.map((row, at) => ({
      row,
      entry: planned(entries[at]),
      cells: candidates.map((candidate) =>
        cellOf(candidate, tries.get(row * candidates.length + candidate.index) ?? []),
      ),
    }));
    return { items, hasNextPage: ahead.length > size, count: () => Promise.resolve(count) };
  }

  private async rowsAfter(
    run: PlannedRun,
    filter: MatrixFilter,
    { first: most, after }: PageRequest,
    context: RequestContext,
  ): Promise<{ ahead: number[]; count: number }> {
    if (filter.disagreement || filter.search) {
      const matching = await context.load(
        this.results.rows,
        await this.filters.resolve(run, filter, context),
      );
      return { ahead: matching.filter((row) => row > (after ?? -1)).slice(0, most), count: matching.length };
    }
    const { first, count } = rowsOf(run.plan, filter.datasetId);
    const from = Math.max(first, (after ?? -1) + 1);
    return {
      ahead: Array.from({ length: Math.min(most, first + count - from) }, (_, offset) => from + offset),
      count,
    };
  }
}
