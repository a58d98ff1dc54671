import { Field, ID, InputType, Int, ObjectType, PartialType } from '@nestjs/graphql';
import { connectionType } from '../graphql/connection.ts';
import { TypeAndInput } from '../graphql/type-and-input.ts';
import { ScorerFields } from '../scorers/scorer.types.ts';

@TypeAndInput('DatasetPin', 'One version of a dataset, to run in place of its latest.')
export class DatasetPinFields {
  @Field(() => ID, { description: 'The dataset.' })
  datasetId!: string;

  @Field(() => Int, { description: 'The version.' })
  version!: number;
}

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class EvaluationFields {
  @Field({ description: 'Its name.' })
  name!: string;

  @Field(() => String, {
    nullable: true,
    description: "Takes `{column}` placeholders. Default: each entry's prompt.",
  })
  promptTemplate?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "For every row. Follows the agent's own system prompt.",
  })
  systemPrompt?: string | null;
}

@ObjectType({ description: 'What to run: datasets, candidates, a prompt and scorers.' })
export class Evaluation extends EvaluationFields {
  @Field(() => ID, { description: "The evaluation's id." })
  id!: string;

  @Field({ description: 'Whether it ships with Assay.' })
  builtIn!: boolean;

  @Field(() => [DatasetPinFields], {
    description: 'Pinned versions. Its other datasets follow their latest.',
  })
  datasetVersions!: DatasetPinFields[];

  @Field(() => [String], { description: 'The models that each agent is run on.' })
  models!: string[];

  @Field(() => Int, { description: 'How many times each candidate answers each entry.' })
  trials!: number;

  @Field(() => [ScorerFields], { description: 'The first gives a result its score and pass.' })
  scorers!: ScorerFields[];

  @Field({ description: 'When it was made.' })
  createdAt!: Date;
}

export const EvaluationConnection = connectionType('Evaluation', Evaluation);

@InputType({ description: 'A new evaluation.' })
export class CreateEvaluationInput extends EvaluationFields {
  @Field(() => [ID], { description: 'The datasets to run, in order.' })
  datasetIds!: string[];

  @Field(() => [DatasetPinFields], {
    nullable: true,
    description: 'Versions to pin. Default: follow the latest.',
  })
  datasetVersions?: DatasetPinFields[] | null;

  @Field(() => [ID], { nullable: true, description: 'None: the bare models are compared.' })
  agentIds?: string[] | null;

  @Field(() => [String], {
    nullable: true,
    description: 'Each agent runs on each, named `<provider>/<model>`.',
  })
  models?: string[] | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "Run each agent's default model too. Default: only when `models` is empty.",
  })
  includeDefaultModel?: boolean | null;

  @Field(() => Int, {
    defaultValue: 1,
    description: 'How many times each candidate answers each entry, up to 100.',
  })
  trials!: number;

  @Field(() => [ScorerFields], {
    nullable: true,
    description:
      'The first gives a result its score and pass; the rest are reported beside it. Default: one judge.',
  })
  scorers?: ScorerFields[] | null;
}

@InputType({ description: 'Changes to an evaluation. What is left out stays, and null takes the default.' })
export class UpdateEvaluationInput extends PartialType(CreateEvaluationInput, { omitDefaultValues: true }) {}

@ObjectType({ description: 'What one candidate would be sent for one entry.' })
export class PromptPreview {
  @Field({ description: "The candidate's label." })
  candidate!: string;

  @Field(() => String, { nullable: true, description: "The agent's system prompt, then the evaluation's." })
  systemPrompt!: string | null;

  @Field({ description: 'The prompt.' })
  prompt!: string;
}
