import { Module } from '@nestjs/common';
import { BaselineRepository } from '#storage/analysis/baseline.repository';
import { EntryScanner } from '#storage/analysis/entry-scanner';
import { ResultScanner } from '#storage/analysis/result-scanner';
import { VersionRepository } from '#storage/datasets/version.repository';
import { ResultRepository } from '#storage/results/result.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { SummaryRepository } from '#storage/summaries/summary.repository';
import { RunComparer } from './run-comparer.ts';
import { RunOutcomes } from './run-outcomes.ts';
import { StoredGates } from './stored-gates.ts';
import { StoredSummaries } from './stored-summaries.ts';

const SHARED = [
  RunOutcomes,
  RunComparer,
  ResultScanner,
  EntryScanner,
  StoredSummaries,
  StoredGates,
  SummaryRepository,
  BaselineRepository,
];

@Module({ providers: [...SHARED, ResultRepository, RunRepository, VersionRepository], exports: SHARED })
export class OutcomesModule {}
