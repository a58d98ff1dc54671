import { Field, Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';

@InputType({
  description: "A person's score for one result. To record agreement, give the score that it has.",
})
export class OverrideScoreInput {
  @Field(() => ID, { description: 'A result that is SCORED or UNSCORED.' })
  resultId!: string;

  @Field(() => Float, { description: "From 0 to 1. It passes from the first scorer's pass mark." })
  score!: number;

  @Field({ description: 'Why.' })
  reason!: string;

  @Field(() => String, { nullable: true, description: 'Who, where several people share a key.' })
  reviewer?: string | null;
}

@ObjectType('Override', { description: "A person's score, which stands in place of the first scorer's." })
export class OverrideType {
  @Field(() => Float, { description: 'From 0 to 1.' })
  score!: number;

  @Field({ description: 'Why.' })
  reason!: string;

  @Field(() => String, { nullable: true, description: 'Who, as the caller said.' })
  reviewer!: string | null;

  @Field({ description: 'The name of the API key that made it.' })
  keyName!: string;

  @Field({ description: 'When.' })
  createdAt!: Date;

  @Field(() => Float, { nullable: true, description: "The scorer's own score. Null where it gave none." })
  originalScore!: number | null;

  @Field(() => Boolean, { nullable: true, description: "Whether the scorer's own score passed." })
  originalPassed!: boolean | null;
}

@ObjectType({ description: 'Passes and fails, with the reviewer taken to be right.' })
class ConfusionMatrix {
  @Field(() => Int, { description: 'Both passed it.' })
  truePasses!: number;

  @Field(() => Int, { description: 'The judge passed it, and the reviewer failed it.' })
  falsePasses!: number;

  @Field(() => Int, { description: 'The judge failed it, and the reviewer passed it.' })
  falseFails!: number;

  @Field(() => Int, { description: 'Both failed it.' })
  trueFails!: number;
}

@ObjectType({
  description:
    "How a run's first scorer agrees with people's reviews. A figure with nothing to rest on is null.",
})
export class JudgeAgreement {
  @Field(() => Int, { description: 'Overridden results that the judge had scored.' })
  reviews!: number;

  @Field(() => ConfusionMatrix, { description: 'The counts.' })
  confusion!: ConfusionMatrix;

  @Field(() => Float, { nullable: true, description: 'The share on which they agree about passing.' })
  agreement!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "Cohen's kappa: 1 is full agreement, 0 no better than chance.",
  })
  kappa!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The share of the reviewers' passes that the judge passed.",
  })
  sensitivity!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The share of the reviewers' fails that the judge failed.",
  })
  specificity!: number | null;

  @Field(() => Float, { nullable: true, description: 'The mean distance between their scores.' })
  meanAbsoluteError!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The judge's mean score minus the reviewers': above 0, it is lenient.",
  })
  bias!: number | null;
}
