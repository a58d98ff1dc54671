import { Args, ID, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { scorerSpecsOf } from '#core/scorers/scorer-input';
import { RunRescorer } from '#runs/rescoring/run-rescorer';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { Requires } from '../access/access.ts';
import { IdArg } from '../graphql/arguments.ts';
import { Run } from '../runs/run.types.ts';
import { ScorerFields } from '../scorers/scorer.types.ts';
import { refuseSuperseded } from './superseded.ts';

@Resolver(() => Run)
export class RescoringResolver {
  constructor(
    private readonly runs: RunRepository,
    private readonly rescorer: RunRescorer,
  ) {}

  @Requires('OPERATOR')
  @Mutation(() => Run, {
    description: "A new run that scores this run's answers again. No candidate is called.",
  })
  async rescoreRun(
    @IdArg('A run that has ended. It stays as it is, and its overrides are not carried over.') id: string,
    @Args('scorers', {
      type: () => [ScorerFields],
      description: 'The first gives a result its score and pass.',
    })
    scorers: ScorerFields[],
  ): Promise<RunRecord> {
    const source = await this.runs.get(id);
    refuseSuperseded(source, 'rescored');
    return this.rescorer.rescore(source, scorerSpecsOf(scorers));
  }

  @ResolveField(() => ID, { nullable: true, description: 'The run whose answers it scored again.' })
  rescoredFrom(@Parent() { plan }: RunRecord): string | null {
    return plan.rescoredFrom ?? null;
  }
}
