import { Field, Float, ID, Int, ObjectType } from '@nestjs/graphql';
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

/** Fields that a run resolves from its progress. */
export const PROGRESS_FIELDS = {
  statusReason: {
    nullable: true,
    description: 'Why the run waits, paused or failed, and which models were stopped.',
  },
  done: { description: 'Results past ANSWERED.' },
  costUsd: {
    nullable: true,
    description:
      'Answers and verdicts together, over all attempts. Null when a model in the run has no price, or a provider did not say what a call used.',
  },
};

@ObjectType({ isAbstract: true })
abstract class RunState {
  @Field(() => RunStatusEnum, { description: 'Where it stands.' })
  status!: RunStatus;

  @Field(() => Int, { description: 'How many results it will have: entries × candidates × trials.' })
  total!: number;
}

@ObjectType('RunProgress', { description: 'How far a run has come.' })
export class RunProgressType extends RunState {
  @Field(() => ID, { description: 'The run.' })
  runId!: string;

  @Field(() => String, PROGRESS_FIELDS.statusReason)
  statusReason!: string | null;

  @Field(() => Int, PROGRESS_FIELDS.done)
  done!: number;

  @Field(() => Float, PROGRESS_FIELDS.costUsd)
  costUsd!: number | null;
}

@ObjectType({ description: 'One execution of an evaluation, on a plan that was frozen when it started.' })
export class Run extends RunState {
  @Field(() => ID, { description: "The run's id." })
  id!: string;

  @Field(() => Int, { description: 'From 1.' })
  attempt!: number;

  @Field(() => Float, { nullable: true, description: 'It pauses before it could spend more.' })
  budgetUsd!: number | null;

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

@ObjectType({ description: 'A dataset as a run took it.' })
export class RunDataset {
  @Field(() => ID, { description: "The dataset's id. It may since have been deleted." })
  id!: string;

  @Field({ description: 'Its name when the run started.' })
  name!: string;

  @Field(() => Int, { description: 'The version that was run.' })
  version!: number;
}
