import { Field, Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { DatasetPinFields, UpdateEvaluationInput } from '../evaluations/evaluation.types.ts';
import { Interval } from '../summaries/summary.types.ts';

@InputType({ description: 'Positions from 1, both ends included, in each dataset.' })
class RowRangeInput {
  @Field(() => Int, { description: 'The first position.' })
  from!: number;

  @Field(() => Int, { description: 'The last position.' })
  to!: number;
}

@InputType({ description: "A system prompt that one run uses in place of an agent's own." })
class PersonaInput {
  @Field(() => ID, { description: "One of the evaluation's agents." })
  agentId!: string;

  @Field(() => String, { nullable: true, description: 'Null or blank: none.' })
  systemPrompt?: string | null;
}

@InputType({ description: 'Which evaluation to run, on which rows, and at what cost.' })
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

  @Field(() => Float, {
    nullable: true,
    description: 'The run pauses before it could spend more. Every model needs a price.',
  })
  budgetUsd?: number | null;

  @Field(() => String, { nullable: true, description: 'The same key again returns the same run.' })
  idempotencyKey?: string | null;

  @Field(() => ID, {
    nullable: true,
    description:
      'An earlier run whose answers are taken wherever the request is identical, trial for trial. ' +
      'So are their scores, where the scorers and the entry are the same.',
  })
  reuseAnswersFrom?: string | null;

  @Field(() => [DatasetPinFields], { nullable: true, description: 'Dataset versions for this run alone.' })
  datasetVersions?: DatasetPinFields[] | null;

  @Field(() => [PersonaInput], { nullable: true, description: "Agents' system prompts for this run alone." })
  personas?: PersonaInput[] | null;

  @Field(() => UpdateEvaluationInput, {
    nullable: true,
    description:
      'Changes to the evaluation for this run alone. What is left out stays, and null takes the default.',
  })
  settings?: UpdateEvaluationInput | null;
}

@ObjectType('RunEstimate', {
  description: 'What a run would call and cost, before any saving from reused answers.',
})
export class RunEstimateType {
  @Field(() => Int, {
    description: 'One for each result. An agent with tools makes a further call for each round.',
  })
  answerCalls!: number;

  @Field(() => Int, { description: 'At most, apart from asking again for a verdict that could not be used.' })
  judgeCalls!: number;

  @Field(() => Interval, {
    nullable: true,
    description:
      'Wide at first, and narrow once a slice of the evaluation has been run. Null when a model has no price.',
  })
  costUsd!: Interval | null;

  @Field(() => [String], { description: 'The models that have no price. `configureModel` sets one.' })
  unpricedModels!: string[];
}
