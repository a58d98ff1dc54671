import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { CallError } from '#core/models/call-error';
import { planned } from '#core/plans/run-plan';
import { answered, type CellResult, failed, unanswered } from '#core/results/result';
import { Answerer } from '../answering/answerer.ts';
import type { ActiveRun } from '../calls/active-run.ts';
import { CallScope, type Signals } from '../calls/call-scope.ts';
import { RunLedger } from '../calls/run-ledger.ts';
import { AnswerScorer } from '../scoring/answer-scorer.ts';
import type { CellTask } from './batch-tasks.ts';
import { ResultWriter } from './result-writer.ts';

/** Takes one cell to its final result. */
@Injectable()
export class CellWorker {
  constructor(
    private readonly answerer: Answerer,
    private readonly scorer: AnswerScorer,
    private readonly writer: ResultWriter,
    private readonly ledger: RunLedger,
  ) {}

  /** If it is halted, it throws once whatever has been paid for is stored. */
  async work(run: ActiveRun, task: CellTask, signals: Signals): Promise<void> {
    let scope = new CallScope(run, 'answer', task, signals);
    let result = task.stored ?? task.reused;
    let answerStored: Promise<void> | undefined;
    try {
      result ??= await this.answer(task, scope);
      if (result.status === 'ANSWERED') {
        if (!task.stored) answerStored = this.writer.write(run, task, result);
        scope = new CallScope(run, 'verdict', task, signals);
        result = await this.scorer.score(result, task.entry, scope);
      }
    } catch (err) {
      this.ledger.abandon(scope);
      await answerStored;
      signals.halt.throwIfAborted();
      log.error({ err, runId: run.id, cell: task.cell }, 'A cell failed');
      return this.giveUp(
        run,
        { ...task, stored: result },
        "Assay failed on this result. The runner's log has the cause.",
      );
    }
    await this.writer.write(run, task, result);
  }

  giveUp(run: ActiveRun, task: CellTask, error: string): Promise<void> {
    const { cell, stored } = task;
    return this.writer.write(
      run,
      task,
      stored ? { ...stored, status: 'UNSCORED', error } : failed(cell, error),
    );
  }

  private async answer({ cell, candidate, entry }: CellTask, scope: CallScope): Promise<CellResult> {
    try {
      return answered(
        cell,
        await this.answerer.answer(planned(scope.run.plan.candidates[candidate]), entry, scope),
      );
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      return unanswered(cell, error, scope.spend);
    }
  }
}
