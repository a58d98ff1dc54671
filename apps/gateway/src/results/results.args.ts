import { ArgsType, Field, Float, ID } from '@nestjs/graphql';
import type { ResultStatus } from '#core/results/result';
import type { Disagreement } from '#core/summaries/disagreement';
import type { ResultOrder } from '#storage/analysis/result-query';
import { enumType } from '../graphql/arguments.ts';
import { PageArgs } from '../graphql/connection.ts';
import { ResultStatusEnum } from './result.types.ts';
import { INCLUDE_SUPERSEDED } from './superseded.ts';

const DisagreementEnum = enumType<Disagreement>('Disagreement', 'Where results differ on passing.', {
  TRIALS: "Some of a candidate's trials at an entry passed, and some failed.",
  CANDIDATES: 'The candidates passed different shares of their trials at an entry.',
});

const ResultOrderEnum = enumType<ResultOrder>(
  'ResultOrder',
  'Results that lack the value come last, and ties go by position.',
  {
    POSITION: 'By dataset, position, candidate and trial.',
    SCORE_ASC: 'Worst first.',
    SCORE_DESC: 'Best first.',
    LATENCY_DESC: 'Slowest first.',
    COST_DESC: 'Dearest answer first.',
  },
);

@ArgsType()
export class MatrixArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: "Only this dataset's." })
  datasetId?: string | null;

  @Field(() => DisagreementEnum, {
    nullable: true,
    description: 'Only where trials, or candidates, disagree.',
  })
  disagreement?: Disagreement | null;

  @Field(() => String, {
    nullable: true,
    description: "Only with this text, in any case, in an entry's cell, an answer or an error.",
  })
  search?: string | null;

  @Field(() => Boolean, INCLUDE_SUPERSEDED)
  includeSuperseded!: boolean;
}

@ArgsType()
export class ResultsArgs extends MatrixArgs {
  @Field(() => ID, { nullable: true, description: "Only this candidate's." })
  candidateId?: string | null;

  @Field(() => ResultStatusEnum, { nullable: true, description: 'Only those with this status.' })
  status?: ResultStatus | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Only passes, or only failures. A result with no score is neither.',
  })
  passed?: boolean | null;

  @Field(() => Float, { nullable: true, description: 'Only those that scored this or more.' })
  minScore?: number | null;

  @Field(() => Float, { nullable: true, description: 'Only those that scored this or less.' })
  maxScore?: number | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Only those with an override, or only those without.',
  })
  overridden?: boolean | null;

  @Field(() => ResultOrderEnum, {
    defaultValue: 'POSITION',
    description: 'A cursor holds for one order only.',
  })
  orderBy!: ResultOrder;
}
