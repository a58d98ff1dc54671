import { Field, Float, ID, Int, ObjectType } from '@nestjs/graphql';
import type { StopReason } from '#core/models/messages';
import type { Delivery } from '#core/models/model';
import type { ResultStatus } from '#core/results/result';
import { Entry } from '../datasets/entry.types.ts';
import { enumType } from '../graphql/arguments.ts';
import { connectionType } from '../graphql/connection.ts';
import { DeliveryEnum } from '../providers/model.types.ts';
import { Candidate } from '../runs/run.types.ts';
import { Score } from '../scorers/score.types.ts';

export const ResultStatusEnum = enumType<ResultStatus>(
  'ResultStatus',
  'What became of a cell. No failure becomes a score.',
  {
    ANSWERED: 'Answered, not yet scored.',
    SCORED: 'Answered and scored.',
    UNSUPPORTED:
      'The model cannot take this entry (an image, too long an input). Scores 0 and counts: it is not a platform error.',
    UNSCORED: 'Answered, but the first scorer gave no usable verdict. No score; left out of means.',
    ERROR: 'No answer, through no fault of the model (an outage, a bad key). No score; left out of means.',
  },
);

const StopReasonEnum = enumType<StopReason>('StopReason', 'How an answer ended. It is scored as it stands.', {
  COMPLETE: 'The model finished.',
  TRUNCATED: 'The output cap or the context window cut it off.',
  REFUSED: "The model or its provider's filter refused.",
});

@ObjectType({ description: "One candidate's try at one entry." })
export class Result {
  @Field(() => ID, { description: "The result's id." })
  id!: string;

  @Field(() => Entry, { description: 'As it was when the run started.' })
  entry!: Entry;

  @Field(() => Candidate, { description: 'Who answered.' })
  candidate!: Candidate;

  @Field(() => Int, { description: 'From 1.' })
  trial!: number;

  @Field(() => ResultStatusEnum, { description: 'What became of it.' })
  status!: ResultStatus;

  @Field(() => String, { nullable: true, description: "The candidate's answer." })
  answer!: string | null;

  @Field(() => StopReasonEnum, { nullable: true, description: 'How the answer ended.' })
  stopReason!: StopReason | null;

  @Field(() => Float, { nullable: true, description: "The first scorer's, or its override, from 0 to 1." })
  score!: number | null;

  @Field(() => Boolean, { nullable: true, description: 'Whether `score` reaches the pass mark.' })
  passed!: boolean | null;

  @Field(() => [Score], { description: 'One for each scorer, in order.' })
  scores!: Score[];

  @Field(() => String, { nullable: true, description: 'Why it has no answer, or no score.' })
  error!: string | null;

  @Field(() => Int, {
    nullable: true,
    description: 'How long the model took, without waits and failed tries.',
  })
  latencyMs!: number | null;

  @Field(() => Int, {
    nullable: true,
    description: "The answer's input tokens, where the provider counts them.",
  })
  inputTokens!: number | null;

  @Field(() => Int, { nullable: true, description: "The answer's output tokens, reasoning included." })
  outputTokens!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'Of its answer, without the judge. Null where the model has no price.',
  })
  costUsd!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'Of its verdicts. Null where no judge was asked, or one has no price.',
  })
  judgeCostUsd!: number | null;

  @Field(() => [DeliveryEnum], { description: 'How each attachment reached the model.' })
  deliveries!: Delivery[];

  @Field(() => ID, {
    nullable: true,
    description: 'The earlier run whose answer this is. That run paid for it.',
  })
  reusedFrom!: string | null;
}

export const ResultConnection = connectionType('Result', Result);
