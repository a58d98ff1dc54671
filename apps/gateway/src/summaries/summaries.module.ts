import { Module } from '@nestjs/common';
import { TotalsRepository } from '#storage/summaries/totals.repository';
import { SummariesResolver } from './summaries.resolver.ts';

@Module({ providers: [SummariesResolver, TotalsRepository] })
export class SummariesModule {}
