import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { found } from '#core/errors';
import { candidateRefs } from '#core/plans/candidates';
import { firstRowsOf, rowCountOf, rowSizeOf } from '#core/plans/cells';
import { planned, type PlannedRun, type RunPlan } from '#core/plans/run-plan';
import { type Disagreement, DisagreementFinder } from '#core/summaries/disagreement';
import { searchText, validate } from '#core/validation';
import { EntryScanner } from '#storage/analysis/entry-scanner';
import type { ResultQuery } from '#storage/analysis/result-query';
import { ResultScanner } from '#storage/analysis/result-scanner';
import type { RequestContext } from '../graphql/context.ts';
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
  const width = rowSizeOf(plan);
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

  async resolve(run: PlannedRun, filter: ResultFilter, context: RequestContext): Promise<ResultQuery> {
    validate(z.object({ search: searchText }), filter);
    const { candidateId, datasetId, disagreement, search, ...plain } = filter;
    return {
      ...plain,
      runId: run.id,
      candidate: typeof candidateId === 'string' ? candidateOf(run, candidateId) : null,
      cells: typeof datasetId === 'string' ? cellsOf(run.plan, datasetId) : null,
      tries: disagreement ? await context.load(this.disagreeing, { run, kind: disagreement }) : null,
      search: search
        ? {
            text: search,
            rows: await context.load(this.entries.rowsContaining, { plan: run.plan, text: search }),
          }
        : null,
    };
  }

  private readonly disagreeing = async (
    requests: readonly { run: PlannedRun; kind: Disagreement }[],
  ): Promise<ResultQuery['tries'][]> => {
    // A copy of the run for each request, since two may ask about one run.
    const finders = new Map(
      requests.map(({ run, kind }) => [{ ...run }, new DisagreementFinder(run.plan, kind)]),
    );
    for await (const [run, columns] of this.results.measure([...finders.keys()], 'passed'))
      finders.get(run)?.add(columns);
    return [...finders].map(([{ plan }, { tries }]) => ({ numbers: tries, trials: plan.trials }));
  };
}
