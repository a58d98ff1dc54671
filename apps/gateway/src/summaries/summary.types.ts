import { Field, Float, Int, ObjectType } from '@nestjs/graphql';
import { Candidate } from '../runs/run.types.ts';

@ObjectType({ description: 'A range of values, both ends included.' })
export class Interval {
  @Field(() => Float, { description: 'The lower end.' })
  low!: number;

  @Field(() => Float, { description: 'The upper end.' })
  high!: number;
}

@ObjectType({ description: 'How many results have each status.' })
class StatusCounts {
  @Field(() => Int, { description: 'Answered, not yet scored.' })
  answered!: number;

  @Field(() => Int, { description: 'These count.' })
  scored!: number;

  @Field(() => Int, { description: 'The model could not take the entry. These count, as 0.' })
  unsupported!: number;

  @Field(() => Int, { description: 'The first scorer gave no verdict. Left out of means.' })
  unscored!: number;

  @Field(() => Int, { description: 'No answer, through no fault of the model. Left out of means.' })
  error!: number;
}

@ObjectType({
  description: 'What k tries at an entry come to, averaged over the entries with k trials that count.',
})
class PassAtK {
  @Field(() => Int, { description: 'The number of tries.' })
  k!: number;

  @Field(() => Float, { nullable: true, description: 'pass@k: the chance that at least one passes.' })
  passAtK!: number | null;

  @Field(() => Float, { nullable: true, description: 'pass^k: the chance that all pass.' })
  passHatK!: number | null;
}

@ObjectType({ isAbstract: true })
abstract class ScoreSummary {
  @Field(() => Int, { description: 'Results that count, out of `total`.' })
  counted!: number;

  @Field(() => Float, { nullable: true, description: 'From 0 to 1. Null when no result counts.' })
  meanScore!: number | null;

  @Field(() => Interval, { nullable: true, description: '95%. Null with fewer than two entries.' })
  meanScoreInterval!: Interval | null;

  @Field(() => Float, {
    nullable: true,
    description: 'Of the mean score, with the entry as the unit. Null with fewer than two entries.',
  })
  standardError!: number | null;

  @Field(() => Float, { nullable: true, description: 'From 0 to 1. Null when no result counts.' })
  passRate!: number | null;

  @Field(() => Interval, { nullable: true, description: '95%. Null with fewer than two entries.' })
  passRateInterval!: Interval | null;
}

@ObjectType({
  description: 'The mean of one thing that a scorer measures, over the answers that it measured.',
})
class MetricMean {
  @Field({
    description: 'As in `Score.metrics`. `microCer` and `microWer` are all the edits over all the text.',
  })
  name!: string;

  @Field(() => Float, { description: 'The mean.' })
  value!: number;
}

@ObjectType({ description: "One scorer's figures for one candidate." })
class ScorerSummary extends ScoreSummary {
  @Field({ description: "The scorer's name." })
  scorer!: string;

  @Field(() => [MetricMean], { description: "A transcription's error rates, or a panel's disagreement." })
  metrics!: MetricMean[];
}

@ObjectType('Summary', {
  description:
    "One candidate's results. The entry is the unit: trials are averaged within it first. Intervals are 95%.",
})
export class SummaryType extends ScoreSummary {
  @Field(() => Candidate, { description: 'Whose results these are.' })
  candidate!: Candidate;

  @Field(() => Int, { description: 'Entries × trials.' })
  total!: number;

  @Field(() => StatusCounts, { description: 'What became of its results.' })
  statusCounts!: StatusCounts;

  @Field(() => [PassAtK], { description: 'For each k from 1 to the number of trials.' })
  passAtK!: PassAtK[];

  @Field(() => [ScorerSummary], {
    description: "Every scorer in order. The first repeats the summary's own figures.",
  })
  scorers!: ScorerSummary[];

  @Field(() => Float, {
    nullable: true,
    description:
      'Of its answers, without the judge. Null where none were counted. A Float, since it can outgrow an Int.',
  })
  inputTokens!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'Of its answers, without the judge, reasoning included.',
  })
  outputTokens!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'Of its answers, without the judge. Null where any has no price.',
  })
  costUsd!: number | null;

  @Field(() => Float, { nullable: true, description: 'The mean time of an answer.' })
  meanLatencyMs!: number | null;

  @Field(() => Int, { nullable: true, description: 'Half the answers took no longer.' })
  latencyP50Ms!: number | null;

  @Field(() => Int, { nullable: true, description: '95% of the answers took no longer.' })
  latencyP95Ms!: number | null;

  @Field(() => Int, { nullable: true, description: '99% of the answers took no longer.' })
  latencyP99Ms!: number | null;
}

@ObjectType('Segment', { description: 'The entries that have one value in a column.' })
export class SegmentType {
  @Field({ description: "The cell's text." })
  value!: string;

  @Field(() => Int, { description: "How many of the run's entries have it." })
  entryCount!: number;

  @Field(() => [SummaryType], { description: 'One for each candidate, best first.' })
  summaries!: SummaryType[];
}
