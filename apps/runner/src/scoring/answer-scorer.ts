import { Injectable } from '@nestjs/common';
import { cellReader } from '#core/datasets/dataset';
import { CallError } from '#core/models/call-error';
import { promptFor } from '#core/plans/prompts';
import { type CellResult, scored } from '#core/results/result';
import { noVerdict, type Score, type ScoringServices } from '#core/scorers/scorer';
import { scoreAnswer } from '#core/scorers/scorers';
import type { RunEntry } from '#runs/planning/run-entries';
import type { CallScope } from '../calls/call-scope.ts';
import { ModelCaller } from '../calls/model-caller.ts';

/** Runs a plan's scorers on one answer. */
@Injectable()
export class AnswerScorer {
  constructor(private readonly caller: ModelCaller) {}

  async score(result: CellResult, entry: RunEntry, scope: CallScope): Promise<CellResult> {
    const { plan } = scope.run;
    const scoringCase = {
      prompt: promptFor(plan.promptTemplate, entry.shape, entry),
      answer: result.answer ?? '',
      dataset: entry.shape,
      cell: cellReader(entry.shape, entry),
    };
    const services: ScoringServices = { ask: (model, request) => this.caller.call(model, request, scope) };
    const scores = await Promise.all(
      plan.scorers.map((spec) =>
        scoreAnswer(spec, scoringCase, services).catch((error: unknown): Score => {
          if (!(error instanceof CallError)) throw error;
          return {
            scorer: spec.name,
            ...noVerdict(`The judge could not be asked. ${error.message}`),
            passed: null,
          };
        }),
      ),
    );
    return scored(result, scores, scope.spend);
  }
}
