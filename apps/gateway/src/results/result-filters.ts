import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { found } from '#core/errors';
import { candidateRefs } from '#core/plans/candidates';
import { firstRowsOf, rowCountOf } from '#core/plans/cells';
import { planned, type PlannedRun, type RunPlan } from '#core/plans/run-plan';
import { type Disagreement, DisagreementFinder } from '#core/summaries/disagreement';
import { searchText, validate } from '#core/validation';
import { EntryScanner } from '#storage/analysis/entry-scanner';
import type { ResultQuery } from '#storage/analysis/result-query';
import { ResultScanner } from '#storage/analysis/result-scanner';
import { datasetIndex } from '../summaries/dataset-index.ts';
import type { ResultsArgs } from './results.args.ts';

export type ResultFilter = Partial<Omit<ResultsArgs, 'first' | 'after' | 'includeSuperseded'>>;

/** The rows of the dataset that a caller names, or of the whole run. */
export function rowsOf(plan: RunPlan, datasetId?: string | null): { first: number; count: number } {
  if (typeof datasetId !== 'string') return { first: 0, count: rowCountOf(plan) };
  const at = datasetIndex(plan, datasetId);
  return { first: planned(firstRowsOf(plan)[at]), count: planned(plan.datasets[at]).rows.count };
}

function cellsOf(plan: RunPlan, datasetId: string): ResultQuery['cells'] {
  const { first, count } = rowsOf(plan, datasetId);
  const width = plan.candidates.length * plan.trials;
  return { first: first * width, last: (first + count) * width - 1 };
}

function candidateOf(run: PlannedRun, candidateId: string): number {
  const candidate = candidateRefs(run).find(({ id }) => id === candidateId);
  return found(candidate, 'candidate in this run with the id', candidateId).index;
}

/** Turns a caller's filters into the numbers that results are stored by. */
@Injectable()
export class ResultFilters {
  constructor(
    private readonly results: ResultScanner,
    private readonly entries: EntryScanner,
  ) {}

  async resolve(run: PlannedRun, filter: ResultFilter): Promise<ResultQuery> {
    validate(z.object({ search: searchText }), filter);
    const { candidateId, datasetId, disagreement, search, ...plain } = filter;
    return {
      ...plain,
      runId: run.id,
      candidate: typeof candidateId === 'string' ? candidateOf(run, candidateId) : null,
      cells: typeof datasetId === 'string' ? cellsOf(run.plan, datasetId) : null,
      tries: disagreement ? await this.disagreeing(run, disagreement) : null,
      search: search ? { text: search, rows: await this.entries.rowsContaining(run.plan, search) } : null,
    };
  }

  private async disagreeing(run: PlannedRun, kind: Disagreement): Promise<ResultQuery['tries']> {
    const finder = new DisagreementFinder(run.plan, kind);
    for await (const [, columns] of this.results.measure([run], 'passed')) finder.add(columns);
    return { numbers: finder.tries, trials: run.plan.trials };
  }
}
