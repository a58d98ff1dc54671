import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { RunStatus } from '#core/plans/run-status';
import { enumType } from '../graphql/arguments.ts';
import { connectionType } from '../graphql/connection.ts';

export const RunStatusEnum = enumType<RunStatus>(
  'RunStatus',
  'COMPLETED, FAILED and CANCELLED end an attempt.',
  {
    QUEUED: 'No runner has begun it.',
    RUNNING: 'Runners are working on it.',
    PAUSED: 'Stopped until it is resumed.',
    COMPLETED: 'Every cell has a result.',
    FAILED: 'It ended with no result that counts.',
    CANCELLED: 'It was stopped. The results so far are kept.',
  },
);

@ObjectType({ isAbstract: true })
abstract class RunState {
  @Field(() => RunStatusEnum, { description: 'Where it stands.' })
  status!: RunStatus;

  @Field(() => String, { nullable: true, description: 'Why the run waits, paused or failed.' })
  statusReason!: string | null;

  @Field(() => Int, { description: 'How many results it will have: entries × candidates × trials.' })
  total!: number;
}

@ObjectType('RunProgress', { description: 'How far a run has come.' })
export class RunProgressType extends RunState {
  @Field(() => ID, { description: 'The run.' })
  runId!: string;

  @Field(() => Int, { description: 'Results past ANSWERED.' })
  done!: number;
}

@ObjectType({ description: 'One execution of an evaluation, on a plan that was frozen when it started.' })
export class Run extends RunState {
  @Field(() => ID, { description: "The run's id." })
  id!: string;

  @Field(() => Int, { description: 'From 1.' })
  attempt!: number;

  @Field({ description: 'True once an upgrade has replaced the built-in entries that it ran on.' })
  superseded!: boolean;

  @Field({ description: 'When it was asked for.' })
  createdAt!: Date;

  @Field(() => Date, { nullable: true, description: 'When a runner began it.' })
  startedAt!: Date | null;

  @Field(() => Date, { nullable: true, description: 'When it ended.' })
  finishedAt!: Date | null;
}

export const RunConnection = connectionType('Run', Run);

@ObjectType({ description: 'An agent on a model; a bare model has no agent, an HTTP agent no model.' })
export class Candidate {
  @Field(() => ID, { description: 'Belongs to one run.' })
  id!: string;

  @Field({ description: 'What to call it. Unique within its run.' })
  label!: string;

  @Field(() => String, { nullable: true, description: "The agent's name when the run started." })
  agent!: string | null;

  @Field(() => String, { nullable: true, description: "The model's name." })
  model!: string | null;
}

@InputType({ description: 'Positions from 1, both ends included, in each dataset.' })
class RowRangeInput {
  @Field(() => Int, { description: 'The first position.' })
  from!: number;

  @Field(() => Int, { description: 'The last position.' })
  to!: number;
}

@InputType({ description: 'Which evaluation to run, and on which rows.' })
export class StartRunInput {
  @Field(() => ID, { description: 'The evaluation.' })
  evaluationId!: string;

  @Field(() => RowRangeInput, { nullable: true, description: 'Default: all rows.' })
  rows?: RowRangeInput | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'Instead of `rows`: this many entries of each dataset, the same ones each time, drawn at random.',
  })
  sample?: number | null;

  @Field(() => String, { nullable: true, description: 'The same key again returns the same run.' })
  idempotencyKey?: string | null;
}
