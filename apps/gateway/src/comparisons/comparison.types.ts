import { ArgsType, Field, Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { DEFAULT_MARGIN } from '#core/comparisons/comparison';
import type { Verdict } from '#core/comparisons/gate';
import { enumType } from '../graphql/arguments.ts';
import { connectionType } from '../graphql/connection.ts';
import { Candidate } from '../runs/run.types.ts';
import { Interval } from '../summaries/summary.types.ts';

@ObjectType('Comparison', { description: '`b` minus `a`, on the entries that count for both.' })
export class ComparisonType {
  @Field(() => Candidate, { description: 'The one that is subtracted.' })
  a!: Candidate;

  @Field(() => Candidate, { description: 'The one that a positive difference favours.' })
  b!: Candidate;

  @Field(() => Int, { description: 'Entries that count for both.' })
  pairedEntries!: number;

  @Field(() => Int, { description: 'Entries that count for only one. They are left out.' })
  unpairedEntries!: number;

  @Field(() => Float, { nullable: true, description: 'Of mean scores, from -1 to 1.' })
  difference!: number | null;

  @Field(() => Interval, {
    nullable: true,
    description: '95%, for this pair alone. Null with fewer than two entries.',
  })
  interval!: Interval | null;

  @Field(() => Float, { nullable: true, description: 'Of the difference.' })
  standardError!: number | null;

  @Field(() => Float, { nullable: true, description: 'Two-sided and Holm-corrected across its list.' })
  pValue!: number | null;

  @Field({ description: 'Whether `pValue` is below 0.05.' })
  significant!: boolean;

  @Field(() => Float, {
    nullable: true,
    description: "Between the two's scores. Null where either's are all the same.",
  })
  correlation!: number | null;

  @Field(() => Int, { description: 'Entries where `b` scored higher.' })
  wins!: number;

  @Field(() => Int, { description: 'Entries where they scored the same.' })
  ties!: number;

  @Field(() => Int, { description: 'Entries where `b` scored lower.' })
  losses!: number;

  @Field(() => Float, {
    nullable: true,
    description:
      'The smallest true difference that this many entries would show four times in five. Null under six, which show none.',
  })
  detectableDifference!: number | null;
}

@ObjectType('Recommendation', {
  description: 'Which candidate to ship. One with under 95% of its results counted is never named.',
})
export class RecommendationType {
  @Field({ description: 'All of it, in a few sentences.' })
  summary!: string;

  @Field(() => Candidate, { nullable: true, description: 'The highest mean, whether or not that is chance.' })
  leader!: Candidate | null;

  @Field(() => Candidate, {
    nullable: true,
    description:
      'The leader, where it is shown to beat every other, even those with too few results. Null: the data cannot tell.',
  })
  best!: Candidate | null;

  @Field(() => Candidate, {
    nullable: true,
    description:
      'The cheapest of the leader and those shown to be within the margin of it. Null where a price is missing or nothing is shown.',
  })
  cheapest!: Candidate | null;

  @Field(() => Float, { description: 'The tolerated drop in score.' })
  margin!: number;

  @Field(() => Int, {
    nullable: true,
    description: 'Where the data cannot tell: about how many entries would.',
  })
  entriesNeeded!: number | null;
}

const VerdictEnum = enumType<Verdict>(
  'Verdict',
  'Whether a run is worse than its baseline by more than the margin.',
  {
    PASS: 'It is shown not to be.',
    FAIL: 'It is shown to be.',
    INCONCLUSIVE: 'Neither is shown, or the two cannot be compared.',
  },
);

@ObjectType('Gate', { description: "A run's verdict against a baseline." })
export class GateType {
  @Field(() => ID, { description: 'The baseline run, which may be on another server or deleted.' })
  baselineId!: string;

  @Field(() => Float, { description: 'The tolerated drop in score.' })
  margin!: number;

  @Field(() => VerdictEnum, { description: 'FAIL if any pair of candidates fails, PASS if all pass.' })
  verdict!: Verdict;

  @Field({ description: 'Why, in a few sentences.' })
  reason!: string;

  @Field({
    description:
      'False where something other than chance keeps it from a verdict: other scorers, lost results, an unfinished run, nothing to pair.',
  })
  comparable!: boolean;

  @Field(() => Float, {
    nullable: true,
    description: 'The smallest margin, to three places, at which it would pass.',
  })
  smallestPassingMargin!: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'Where chance keeps it from a verdict: about how many entries would decide.',
  })
  entriesNeeded!: number | null;

  @Field(() => [ComparisonType], { description: '`a` is from the baseline.' })
  comparisons!: ComparisonType[];
}

@ObjectType('RunComparison', {
  description: "A run's verdict against a baseline, with the entries that got worse.",
})
export class RunComparisonType extends GateType {}

@ObjectType('Regression', { description: 'An entry on which a candidate scored lower than in the baseline.' })
export class RegressionType {
  @Field(() => Candidate, { description: "The run's candidate." })
  candidate!: Candidate;

  @Field(() => Float, { description: "The mean of the baseline's trials." })
  baselineScore!: number;

  @Field(() => Float, { description: "The mean of the run's trials." })
  score!: number;

  @Field(() => Float, { description: '`score` minus `baselineScore`.' })
  difference!: number;
}

export const RegressionConnection = connectionType('Regression', RegressionType);

@InputType({ description: 'Two candidates to compare, each by its id or its label.' })
class CandidatePairInput {
  @Field({ description: "The baseline's." })
  baseline!: string;

  @Field({ description: "The run's." })
  run!: string;
}

@ArgsType()
export class MarginArgs {
  @Field(() => Float, {
    defaultValue: DEFAULT_MARGIN,
    description: 'The tolerated drop in score, from 0 to 1.',
  })
  margin!: number;
}

@ArgsType()
export class GateArgs extends MarginArgs {
  @Field(() => ID, { description: 'The run to be judged.' })
  runId!: string;

  @Field(() => [CandidatePairInput], {
    nullable: true,
    description: 'Default: the only candidate of each run, else each candidate with its like.',
  })
  pairs?: CandidatePairInput[] | null;
}
