import { Injectable } from '@nestjs/common';
import { cellReader } from '#core/datasets/dataset';
import { promptFor, withFiles } from '#core/plans/prompts';
import { planned } from '#core/plans/run-plan';
import { type CellResult, scored } from '#core/results/result';
import type { ScoringCase, ScoringServices } from '#core/scorers/scorer';
import { scoreAnswer } from '#core/scorers/scorers';
import type { RunEntry } from '#runs/planning/run-entries';
import { Attachments } from '../attachments/attachments.ts';
import type { CallScope } from '../calls/call-scope.ts';
import { ModelCaller } from '../calls/model-caller.ts';
import { Offloader } from './offloader.ts';

/** Runs a plan's scorers on one answer. */
@Injectable()
export class AnswerScorer {
  constructor(
    private readonly caller: ModelCaller,
    private readonly attachments: Attachments,
    private readonly offloader: Offloader,
  ) {}

  async score(result: CellResult, entry: RunEntry, scope: CallScope): Promise<CellResult> {
    const { id, plan } = scope.run;
    const scoringCase: ScoringCase = {
      prompt: promptFor(plan.promptTemplate, entry.shape, entry),
      answer: result.answer ?? '',
      dataset: entry.shape,
      cell: cellReader(entry.shape, entry),
      turns: entry.turns,
      steps: result.details.steps,
    };
    const services: ScoringServices = {
      ask: (model, request, withAttachments) =>
        withAttachments
          ? this.attachments.withParts(
              entry.attachmentIds,
              planned(plan.models[model]),
              scope.signal,
              (files) => this.caller.call(model, withFiles(request, files), scope),
            )
          : this.caller.call(model, request, scope),
      offload: (task) => this.offloader.run(id, task, scope.signal),
    };
    const scores = await Promise.all(plan.scorers.map((spec) => scoreAnswer(spec, scoringCase, services)));
    return scored(result, scores, scope.spend);
  }
}
