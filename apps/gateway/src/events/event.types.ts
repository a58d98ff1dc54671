import { Field, ID, Int, ObjectType } from '@nestjs/graphql';
import type { RunStatus } from '#core/plans/run-status';
import { GateType } from '../comparisons/comparison.types.ts';
import { RunStatusEnum } from '../runs/run.types.ts';
import { SummaryType } from '../summaries/summary.types.ts';

@ObjectType({ description: 'One for each attempt, as things stood when it ended. It outlives its run.' })
export class RunCompletedEvent {
  @Field(() => ID, { description: 'The same on every delivery, so a repeat can be told.' })
  id!: string;

  @Field(() => ID, { description: 'The run.' })
  runId!: string;

  @Field(() => ID, { description: 'Its evaluation.' })
  evaluationId!: string;

  @Field(() => Int, { description: 'The attempt that ended.' })
  attempt!: number;

  @Field(() => RunStatusEnum, { description: 'How it ended.' })
  status!: RunStatus;

  @Field(() => String, { nullable: true, description: 'Why it failed.' })
  statusReason!: string | null;

  @Field(() => [SummaryType], { description: 'Best first.' })
  summaries!: SummaryType[];

  @Field(() => GateType, { nullable: true, description: "The verdict against its evaluation's baseline." })
  gate!: GateType | null;
}
