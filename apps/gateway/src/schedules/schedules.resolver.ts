import { Args, Context, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { checkBudget } from '#core/costs/budget';
import { firstDueTime } from '#core/schedules/cron';
import { RunPlanner } from '#runs/planning/run-planner';
import type { EvaluationRecord } from '#storage/evaluations/evaluation.entity';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { type Schedule, ScheduleRepository } from '#storage/schedules/schedule.repository';
import { Requires } from '../access/access.ts';
import { Evaluation } from '../evaluations/evaluation.types.ts';
import { IdArg } from '../graphql/arguments.ts';
import type { RequestContext } from '../graphql/context.ts';
import { ScheduleInput, ScheduleType } from './schedule.types.ts';

@Resolver(() => Evaluation)
export class SchedulesResolver {
  constructor(
    private readonly evaluations: EvaluationRepository,
    private readonly schedules: ScheduleRepository,
    private readonly planner: RunPlanner,
  ) {}

  @Requires('OPERATOR')
  @Mutation(() => Evaluation, {
    description: "Sets or removes an evaluation's schedule. One that could not run now is refused.",
  })
  async setSchedule(
    @IdArg('The evaluation.', 'evaluationId') evaluationId: string,
    @Args('schedule', { type: () => ScheduleInput, nullable: true, description: 'Null removes it.' })
    input?: ScheduleInput | null,
  ): Promise<EvaluationRecord> {
    const evaluation = await this.evaluations.get(evaluationId);
    if (!input) {
      await this.schedules.delete(evaluationId);
      return evaluation;
    }
    const timing = { cron: input.cron.trim(), timeZone: input.timeZone };
    const nextRunAt = firstDueTime(timing, new Date());
    const budgetUsd = input.budgetUsd ?? null;
    checkBudget(await this.planner.plan(evaluation, {}), budgetUsd);
    await this.schedules.save({ evaluationId, ...timing, budgetUsd, nextRunAt });
    return evaluation;
  }

  @ResolveField(() => ScheduleType, { nullable: true, description: 'When it runs by itself.' })
  schedule(
    @Parent() evaluation: EvaluationRecord,
    @Context() context: RequestContext,
  ): Promise<Schedule | null> {
    return context.load(this.schedules.findMany, evaluation.id);
  }
}
