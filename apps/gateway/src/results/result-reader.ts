import { Injectable } from '@nestjs/common';
import type { StopReason } from '#core/models/messages';
import type { Delivery } from '#core/models/model';
import { type CandidateRef, candidateRef } from '#core/plans/candidates';
import { cellAddress } from '#core/plans/cells';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import type { CellResult } from '#core/results/result';
import { RunEntries, type RunEntry } from '#runs/planning/run-entries';
import type { ResultKey } from '#storage/analysis/override.repository';
import type { ResultQuery } from '#storage/analysis/result-query';
import { type Page, pageOf, type PageRequest } from '#storage/database/pages';
import { ResultRepository, type StoredResult } from '#storage/results/result.repository';
import type { RunRecord } from '#storage/runs/run.entity';

/** A stored result with everything that its number stands for. The parent of `Result`'s fields. */
export interface ResultView extends CellResult {
  id: string;
  run: PlannedRun;
  entry: RunEntry;
  candidate: CandidateRef;
  trial: number;
  stopReason: StopReason | null;
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  judgeCostUsd: number | null;
  deliveries: Delivery[];
  reusedFrom: string | null;
}

export function parseResultId(id: string): ResultKey | null {
  const [, runId, cell] = /^(.+):cell:(\d{1,9})$/.exec(id) ?? [];
  return runId === undefined ? null : { runId, cell: Number(cell) };
}

function viewOf(run: PlannedRun, result: StoredResult, entry: RunEntry): ResultView {
  const { candidate, trial } = cellAddress(run.plan, result.cell);
  const { details, answerSpend } = result;
  return {
    ...result,
    id: `${run.id}:cell:${result.cell}`,
    run,
    entry,
    candidate: candidateRef(run, candidate),
    trial: trial + 1,
    stopReason: result.answer === null ? null : (details.stopReason ?? 'COMPLETE'),
    inputTokens: answerSpend.inputTokens,
    outputTokens: answerSpend.outputTokens,
    costUsd: result.reusedCostUsd ?? answerSpend.costUsd,
    judgeCostUsd: result.judgeSpend.costUsd,
    deliveries: details.deliveries ?? [],
    reusedFrom: details.reusedFrom ?? null,
  };
}

/** Callers keep a superseded run's results from view. */
@Injectable()
export class ResultReader {
  constructor(
    private readonly results: ResultRepository,
    private readonly entries: RunEntries,
  ) {}

  /** A page of each run's results, in the same number of queries for any number of runs. */
  readonly pages = async (
    requests: readonly (ResultQuery & PageRequest & { run: RunRecord })[],
  ): Promise<Page<ResultView>[]> => {
    const runs = requests.map(({ run }) => run);
    const lists = await this.results.pages(
      requests.map(({ run, ...request }) => ({
        ...request,
        filled: run.status === 'COMPLETED' ? run.total : null,
      })),
    );
    const views = await this.views(runs, lists);
    let counts: Promise<number[]> | undefined;
    return requests.map(({ first }, at) =>
      pageOf(planned(views[at]), first, async () =>
        planned((await (counts ??= this.results.counts(requests)))[at]),
      ),
    );
  };

  /** For each request, the results of those of its cells that have one, in the order given. */
  readonly atMany = async (
    requests: readonly { run: PlannedRun; cells: readonly number[] }[],
  ): Promise<ResultView[][]> =>
    this.views(
      requests.map(({ run }) => run),
      await this.results.atMany(requests.map(({ run, cells }) => ({ runId: run.id, cells }))),
    );

  async at(run: PlannedRun, cells: readonly number[]): Promise<ResultView[]> {
    return (await this.atMany([{ run, cells }])).flat();
  }

  private async views(runs: readonly PlannedRun[], lists: StoredResult[][]): Promise<ResultView[][]> {
    const rows = runs.flatMap(({ plan }, at) =>
      planned(lists[at]).map(({ cell }) => ({ plan, row: cellAddress(plan, cell).row })),
    );
    const entries = (await this.entries.at(rows)).values();
    return runs.map((run, at) =>
      planned(lists[at]).map((result) => viewOf(run, result, planned(entries.next().value))),
    );
  }
}
