import { Args, Float, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import type { RunEstimate } from '#core/costs/estimate';
import { validate } from '#core/validation';
import { RunEstimator } from '#runs/lifecycle/run-estimator';
import { RunFinisher } from '#runs/lifecycle/run-finisher';
import { RunRemover } from '#runs/lifecycle/run-remover';
import { RunResumer } from '#runs/lifecycle/run-resumer';
import { type RunRequest, RunStarter } from '#runs/lifecycle/run-starter';
import type { RunRecord } from '#storage/runs/run.entity';
import { Requires } from '../access/access.ts';
import { changesOf } from '../evaluations/evaluations.service.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import { Run } from './run.types.ts';
import { RunEstimateType, StartRunInput } from './start-run.types.ts';

const startInput = z.object({
  idempotencyKey: z.string().min(1, 'cannot be empty').max(255, 'can have at most 255 characters').nullish(),
});

function requestOf({ settings, ...input }: StartRunInput): RunRequest {
  validate(startInput, input);
  return { ...input, changes: settings ? changesOf(settings) : {} };
}

@Resolver()
export class RunControlResolver {
  constructor(
    private readonly estimator: RunEstimator,
    private readonly starter: RunStarter,
    private readonly finisher: RunFinisher,
    private readonly resumer: RunResumer,
    private readonly remover: RunRemover,
  ) {}

  @Requires('VIEWER')
  @Query(() => RunEstimateType, { description: 'What `startRun` would call and cost. No model is called.' })
  estimateRun(@InputArg('What would be run.') input: StartRunInput): Promise<RunEstimate> {
    return this.estimator.estimate(requestOf(input));
  }

  @Requires('OPERATOR')
  @Mutation(() => Run, {
    description: 'Freezes a plan and returns at once. Follow the run with `runProgress`.',
  })
  startRun(@InputArg('What to run.') input: StartRunInput): Promise<RunRecord> {
    return this.starter.start(requestOf(input));
  }

  @Requires('OPERATOR')
  @Mutation(() => Run, {
    description: 'Ends a run and aborts its calls in flight. The results so far are kept.',
  })
  cancelRun(@IdArg('The run.') id: string): Promise<RunRecord> {
    return this.finisher.cancel(id);
  }

  @Requires('OPERATOR')
  @Mutation(() => Run, {
    description: 'Starts no more calls until `resumeRun`. Those in flight finish and are kept.',
  })
  pauseRun(@IdArg('The run.') id: string): Promise<RunRecord> {
    return this.finisher.pause(id);
  }

  @Requires('OPERATOR')
  @Mutation(() => Run, {
    description:
      'Does what is missing and redoes ERROR and UNSCORED, keeping every stored answer. An ended run starts its next attempt.',
  })
  resumeRun(
    @IdArg('A paused or ended run.') id: string,
    @Args('budgetUsd', {
      type: () => Float,
      nullable: true,
      description: 'A new budget for the whole run, what it has spent included. Default: the present one.',
    })
    budgetUsd?: number | null,
  ): Promise<RunRecord> {
    return this.resumer.resume(id, budgetUsd ?? null);
  }

  @Requires('OPERATOR')
  @Mutation(() => ID, {
    description: 'Deletes a paused or ended run and its results, for good. Its events stay.',
  })
  async deleteRun(@IdArg('The run.') id: string): Promise<string> {
    await this.remover.remove(id);
    return id;
  }
}
