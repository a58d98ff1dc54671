import { Field, Float, Int, ObjectType } from '@nestjs/graphql';
import { Candidate } from '../runs/run.types.ts';

@ObjectType('Summary', {
  description: "One candidate's results. The entry is the unit: trials are averaged within it first.",
})
export class SummaryType {
  @Field(() => Candidate, { description: 'Whose results these are.' })
  candidate!: Candidate;

  @Field(() => Int, { description: 'Results that count, out of `total`.' })
  counted!: number;

  @Field(() => Int, { description: 'Entries × trials.' })
  total!: number;

  @Field(() => Float, { nullable: true, description: 'From 0 to 1. Null when no result counts.' })
  meanScore!: number | null;

  @Field(() => Float, { nullable: true, description: 'From 0 to 1. Null when no result counts.' })
  passRate!: number | null;

  @Field(() => Float, {
    description: 'Of its answers, without the judge. A Float, since it can outgrow an Int.',
  })
  inputTokens!: number;

  @Field(() => Float, { description: 'Of its answers, without the judge, reasoning included.' })
  outputTokens!: number;

  @Field(() => Float, { nullable: true, description: 'The mean time of an answer.' })
  meanLatencyMs!: number | null;
}
