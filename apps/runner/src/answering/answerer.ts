import { Injectable } from '@nestjs/common';
import { requestFor, withFiles } from '#core/plans/prompts';
import { type PlanCandidate, planned } from '#core/plans/run-plan';
import type { Answer, AnswerDetails } from '#core/results/result';
import type { RunEntry } from '#runs/planning/run-entries';
import { Attachments } from '../attachments/attachments.ts';
import type { CallScope } from '../calls/call-scope.ts';
import { ModelCaller } from '../calls/model-caller.ts';

/** Gets one candidate's answer to one entry. */
@Injectable()
export class Answerer {
  constructor(
    private readonly caller: ModelCaller,
    private readonly attachments: Attachments,
  ) {}

  /** Throws a CallError where there is no answer. */
  async answer(candidate: PlanCandidate, entry: RunEntry, scope: CallScope): Promise<Answer> {
    const { plan } = scope.run;
    const request = requestFor(plan, candidate, entry.shape, entry);
    const model = planned(plan.models[candidate.model ?? '']);
    const details: AnswerDetails = {};
    const { text, stopReason } = await this.attachments.withParts(
      entry.attachmentIds,
      model,
      scope.signal,
      (files, deliveries) => {
        if (deliveries.length > 0) details.deliveries = deliveries;
        return this.caller.call(model.name, withFiles(request, files), scope);
      },
    );
    if (stopReason !== 'COMPLETE') details.stopReason = stopReason;
    return { answer: text, details, latencyMs: Math.round(scope.latencyMs), answerSpend: scope.spend };
  }
}
