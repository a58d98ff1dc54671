import { Injectable } from '@nestjs/common';
import { type CandidateRef, candidateRefs } from '#core/plans/candidates';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import { Moments } from '#core/statistics/moments';
import type { RunEntry } from '#runs/planning/run-entries';
import type { Page, PageRequest } from '#storage/database/pages';
import { ResultRepository } from '#storage/results/result.repository';
import { type ResultFilter, ResultFilters, rowsOf } from './result-filters.ts';
import { ResultReader, type ResultView } from './result-reader.ts';
import { RowEntries } from './row-entries.ts';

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
  const [scores, passes] = [new Moments(), new Moments()];
  for (const { score, passed } of results) {
    scores.add(score ?? NaN);
    passes.add(Number(passed ?? NaN));
  }
  return { candidate, meanScore: scores.mean, passRate: passes.mean, results };
}

@Injectable()
export class MatrixReader {
  constructor(
    private readonly reader: ResultReader,
    private readonly results: ResultRepository,
    private readonly filters: ResultFilters,
    private readonly entries: RowEntries,
  ) {}

  async page(run: PlannedRun, filter: MatrixFilter, { first, after }: PageRequest): Promise<Page<MatrixRow>> {
    const { plan } = run;
    const width = plan.candidates.length * plan.trials;
    const size = Math.min(first, Math.max(1, Math.floor(MOST_RESULTS / width)));
    const { ahead, count } = await this.rowsAfter(run, filter, after ?? -1, size + 1);
    const rows = ahead.slice(0, size);

    const cells = rows.flatMap((row) => Array.from({ length: width }, (_, offset) => row * width + offset));
    const tries = Map.groupBy(await this.reader.at(run, cells), ({ cell }) => Math.floor(cell / plan.trials));
    const entries = await this.entries.at(rows.map((row) => ({ plan, row })));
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
    after: number,
    most: number,
  ): Promise<{ ahead: number[]; count: number }> {
    if (filter.disagreement || filter.search) {
      const matching = await this.results.rows(await this.filters.resolve(run, filter));
      return { ahead: matching.filter((row) => row > after).slice(0, most), count: matching.length };
    }
    const { first, count } = rowsOf(run.plan, filter.datasetId);
    const from = Math.max(first, after + 1);
    return {
      ahead: Array.from({ length: Math.min(most, first + count - from) }, (_, offset) => from + offset),
      count,
    };
  }
}
