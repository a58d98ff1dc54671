import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { promptFor, systemPromptFor } from '#core/plans/prompts';
import { planned } from '#core/plans/run-plan';
import type { ResultView } from '../results/result-reader.ts';
import { Result } from '../results/result.types.ts';
import { TranscriptMessage } from './transcript.types.ts';

const said = (role: TranscriptMessage['role'], text: string): TranscriptMessage => ({
  role,
  text,
  toolCalls: [],
});

@Resolver(() => Result)
export class TranscriptResolver {
  @ResolveField(() => [TranscriptMessage], {
    description:
      'The whole exchange: system prompt, earlier turns, prompt, each step that called tools, and answer.',
  })
  transcript(
    @Parent() { run: { plan }, entry, candidate, details, answer }: ResultView,
  ): TranscriptMessage[] {
    const system = systemPromptFor(plan, planned(plan.candidates[candidate.index]), entry.shape, entry);
    const steps = details.steps ?? [];
    // Where a cap ended the loop, its last step is the answer.
    const endsOnStep = steps.at(-1)?.calls.some(({ result }) => result === null);
    return [
      ...(system === null ? [] : [said('SYSTEM', system)]),
      ...entry.turns
        .filter(({ role }) => role !== 'system')
        .map(({ role, content }) => said(role === 'user' ? 'USER' : 'ASSISTANT', content)),
      said('USER', promptFor(plan.promptTemplate, entry.shape, entry)),
      ...steps.map(({ text, calls }) => ({ ...said('ASSISTANT', text), toolCalls: calls })),
      ...(answer === null || endsOnStep ? [] : [said('ASSISTANT', answer)]),
    ];
  }
}
