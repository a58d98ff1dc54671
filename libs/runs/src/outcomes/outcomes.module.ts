import { Module } from '@nestjs/common';
import { ResultRepository } from '#storage/results/result.repository';
import { TotalsRepository } from '#storage/summaries/totals.repository';
import { RunOutcomes } from './run-outcomes.ts';

@Module({ providers: [RunOutcomes, TotalsRepository, ResultRepository], exports: [RunOutcomes] })
export class OutcomesModule {}
