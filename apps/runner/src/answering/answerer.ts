import { Injectable } from '@nestjs/common';
import { userText } from '#core/models/messages';
import { promptFor, systemPromptFor } from '#core/plans/prompts';
import { type PlanCandidate, planned } from '#core/plans/run-plan';
import type { Answer } from '#core/results/result';
import type { RunEntry } from '#runs/planning/run-entries';
import type { CallScope } from '../calls/call-scope.ts';
import { ModelCaller } from '../calls/model-caller.ts';

/** Gets one candidate's answer to one entry. */
@Injectable()
export class Answerer {
  constructor(private readonly caller: ModelCaller) {}

  /** Throws a CallError where there is no answer. */
  async answer(candidate: PlanCandidate, entry: RunEntry, scope: CallScope): Promise<Answer> {
    const { plan } = scope.run;
    const request = {
      system: systemPromptFor(plan, candidate, entry.shape, entry),
      messages: [userText(promptFor(plan.promptTemplate, entry.shape, entry))],
    };
    const { text, stopReason } = await this.caller.call(
      planned(candidate.model ?? undefined),
      request,
      scope,
    );
    return {
      answer: text,
      details: stopReason === 'COMPLETE' ? {} : { stopReason },
      latencyMs: Math.round(scope.latencyMs),
      answerSpend: scope.spend,
    };
  }
}
