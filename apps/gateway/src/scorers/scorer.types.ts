import { Field, Float, InputType, ObjectType } from '@nestjs/graphql';
import type { ScorerKind } from '#core/scorers/scorer';
import { enumType } from '../graphql/arguments.ts';

const ScorerKindEnum = enumType<ScorerKind>('ScorerKind', 'How an answer is scored.', {
  JUDGE: 'A model scores it against criteria, or against the reference.',
  EXACT: 'It must be the reference, apart from white space at its ends.',
  CONTAINS: 'It must contain the reference.',
});

@InputType('JudgeInput', { description: "A judge's options." })
@ObjectType('Judge', { description: "A judge's options." })
class JudgeFields {
  @Field(() => String, { nullable: true, description: "Default: the platform's judge model." })
  model?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Takes `{column}` placeholders. Default: compare the answer with the expected one.',
  })
  criteria?: string | null;

  @Field(() => Float, { nullable: true, description: 'The worst score. Default: 0.' })
  min?: number | null;

  @Field(() => Float, { nullable: true, description: 'The best score. Default: 10.' })
  max?: number | null;
}

@InputType('MatchInput', { description: 'Options of EXACT and CONTAINS.' })
@ObjectType('Match', { description: 'Options of EXACT and CONTAINS.' })
class MatchFields {
  @Field(() => Boolean, { nullable: true, description: 'Default: false.' })
  ignoreCase?: boolean | null;
}

@InputType('ScorerInput', { description: 'One way of scoring each answer.' })
@ObjectType('Scorer', { description: 'One way of scoring each answer.' })
export class ScorerFields {
  @Field(() => ScorerKindEnum, { description: 'How it scores.' })
  kind!: ScorerKind;

  @Field(() => String, { nullable: true, description: 'What results call it. Default: its kind.' })
  name?: string | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The share of the scale from which an answer passes. Default: two thirds for JUDGE, else 1.',
  })
  passAt?: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'The column to compare with, which no candidate may see. Default: the expected column.',
  })
  referenceColumn?: string | null;

  @Field(() => JudgeFields, { nullable: true, description: 'For JUDGE.' })
  judge?: JudgeFields | null;

  @Field(() => MatchFields, { nullable: true, description: 'For EXACT and CONTAINS.' })
  match?: MatchFields | null;
}
