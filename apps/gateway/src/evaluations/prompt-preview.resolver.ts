import { Args, ID, Int, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { found } from '#core/errors';
import { checkCandidateTemplate } from '#core/plans/check-plan';
import { promptFor, systemPromptFor } from '#core/plans/prompts';
import { selectRows } from '#core/plans/row-selection';
import { type PlanDataset, planned } from '#core/plans/run-plan';
import { type RunEntry, RunEntries } from '#runs/planning/run-entries';
import { RunPlanner } from '#runs/planning/run-planner';
import type { EvaluationRecord } from '#storage/evaluations/evaluation.entity';
import { Requires } from '../access/access.ts';
import { IdArg } from '../graphql/arguments.ts';
import { Evaluation, PromptPreview } from './evaluation.types.ts';

const Position = (): ParameterDecorator =>
  Args('position', { type: () => Int, defaultValue: 1, description: "The entry's position, from 1." });

/** Shows prompts by the same code that sends them. */
@Resolver(() => Evaluation)
export class PromptPreviewResolver {
  constructor(
    private readonly planner: RunPlanner,
    private readonly entries: RunEntries,
  ) {}

  @Requires('VIEWER')
  @Query(() => String, { description: 'An unsaved template, filled from one entry.' })
  async previewPrompt(
    @IdArg('The dataset.', 'datasetId') datasetId: string,
    @Args('template', { description: 'Takes `{column}` placeholders.' }) template: string,
    @Position() position: number,
  ): Promise<string> {
    const dataset = planned((await this.planner.datasetsOf({ datasetIds: [datasetId] }))[0]);
    const entry = await this.entryAt(dataset, position);
    checkCandidateTemplate('The template', template, dataset, [dataset.expectedColumn]);
    return promptFor(template, dataset, entry);
  }

  @ResolveField(() => [PromptPreview], {
    description: 'What each candidate would be sent for one entry. Nothing is sent.',
  })
  async prompts(
    @Parent() evaluation: EvaluationRecord,
    @Position() position: number,
    @Args('datasetId', { type: () => ID, nullable: true, description: 'Default: its first dataset.' })
    datasetId?: string | null,
  ): Promise<PromptPreview[]> {
    const plan = await this.planner.draft(evaluation);
    const chosen = plan.datasets.find(({ id }) => id === (datasetId ?? id));
    const dataset = found(chosen, 'dataset in this evaluation with the id', datasetId ?? '');
    const entry = await this.entryAt(dataset, position);
    return plan.candidates.map((candidate) => ({
      candidate: candidate.label,
      systemPrompt: systemPromptFor(plan, candidate, dataset, entry),
      prompt: promptFor(plan.promptTemplate, dataset, entry),
    }));
  }

  private async entryAt(dataset: PlanDataset, position: number): Promise<RunEntry> {
    const rows = selectRows({ rows: { from: position, to: position } }, dataset.name, dataset.entryCount);
    return planned((await this.entries.load({ datasets: [{ ...dataset, rows }] }, [0])).get(0));
  }
}
