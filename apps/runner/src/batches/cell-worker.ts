import { Injectable } from '@nestjs/common';
import { CallError } from '#core/models/call-error';
import type { PlanCandidate } from '#core/plans/run-plan';
import { answered, type CellResult, failed, unsupported } from '#core/results/result';
import type { RunEntry } from '#runs/planning/run-entries';
import { Answerer } from '../answering/answerer.ts';
import { type ActiveRun, CallScope } from '../calls/call-scope.ts';
import { AnswerScorer } from '../scoring/answer-scorer.ts';
import { ResultWriter } from './result-writer.ts';

export interface CellTask {
  cell: number;
  candidate: PlanCandidate;
  entry: RunEntry;
  /** An answer that an earlier try has already paid for. */
  stored: CellResult | undefined;
}

/** Takes one cell to its final result. */
@Injectable()
export class CellWorker {
  constructor(
    private readonly answerer: Answerer,
    private readonly scorer: AnswerScorer,
    private readonly writer: ResultWriter,
  ) {}

  async work(run: ActiveRun, task: CellTask, signal: AbortSignal): Promise<void> {
    let result = task.stored ?? (await this.answer(task, new CallScope(run, 'answer', signal)));
    if (result.status === 'ANSWERED') {
      if (!task.stored) void this.writer.write(run, result);
      result = await this.scorer.score(result, task.entry, new CallScope(run, 'verdict', signal));
    }
    await this.writer.write(run, result);
  }

  private async answer({ cell, candidate, entry }: CellTask, scope: CallScope): Promise<CellResult> {
    try {
      return answered(cell, await this.answerer.answer(candidate, entry, scope));
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      return (error.kind === 'unsupported' ? unsupported : failed)(cell, error.message, scope.spend);
    }
  }
}
