import { Injectable } from '@nestjs/common';
import { found } from '#core/errors';
import type { StopReason } from '#core/models/messages';
import { type CandidateRef, candidateRef, candidateRefs } from '#core/plans/candidates';
import { cellAddress } from '#core/plans/cells';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import type { CellResult } from '#core/results/result';
import { RunEntries, type RunEntry } from '#runs/planning/run-entries';
import type { Page, PageRequest } from '#storage/database/pages';
import { ResultRepository } from '#storage/results/result.repository';
import type { ResultsArgs } from './result.types.ts';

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
}

@Injectable()
export class ResultReader {
  constructor(
    private readonly results: ResultRepository,
    private readonly entries: RunEntries,
  ) {}

  async page(
    run: PlannedRun,
    { candidateId, status }: Pick<ResultsArgs, 'candidateId' | 'status'>,
    request: PageRequest,
  ): Promise<Page<ResultView>> {
    const candidate =
      typeof candidateId === 'string'
        ? found(
            candidateRefs(run).find(({ id }) => id === candidateId),
            'candidate in this run with the id',
            candidateId,
          ).index
        : null;
    const page = await this.results.page(run.id, { candidate, status: status ?? null }, request);
    return { ...page, items: await this.view(run, page.items) };
  }

  async view(run: PlannedRun, results: readonly CellResult[]): Promise<ResultView[]> {
    const rows = results.map(({ cell }) => cellAddress(run.plan, cell).row);
    const entries = await this.entries.load(run.plan, rows);
    return results.map((result) => {
      const { row, candidate, trial } = cellAddress(run.plan, result.cell);
      return {
        ...result,
        id: `${run.id}:cell:${result.cell}`,
        run,
        entry: planned(entries.get(row)),
        candidate: candidateRef(run, candidate),
        trial: trial + 1,
        stopReason: result.answer === null ? null : (result.details.stopReason ?? 'COMPLETE'),
        inputTokens: result.answerSpend.inputTokens,
        outputTokens: result.answerSpend.outputTokens,
      };
    });
  }
}
