import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Principal } from '#core/access/roles';
import { badInput, conflict, found } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { planned } from '#core/plans/run-plan';
import { type Agreement, agreementOf } from '#core/statistics/agreement';
import { passes } from '#core/summaries/summary';
import { between, displayName, validate } from '#core/validation';
import { OverrideRepository, type ResultKey } from '#storage/analysis/override.repository';
import { Database } from '#storage/database/database';
import { RunRepository } from '#storage/runs/run.repository';
import { parseResultId, ResultReader, type ResultView } from '../results/result-reader.ts';
import { isWithdrawn, refuseSuperseded } from '../results/superseded.ts';
import type { OverrideScoreInput } from './review.types.ts';

const reviewInput = z.object({
  score: between(0, 1),
  reason: z.string().trim().min(1, 'cannot be blank').max(10_000, 'can have at most 10,000 characters'),
  reviewer: displayName.nullable().default(null),
});

@Injectable()
export class ReviewsService {
  constructor(
    private readonly db: Database,
    private readonly runs: RunRepository,
    private readonly overrides: OverrideRepository,
    private readonly reader: ResultReader,
  ) {}

  override(input: OverrideScoreInput, { name: keyName }: Principal): Promise<ResultView> {
    const review = validate(reviewInput, input);
    return this.change(input.resultId, (key, { status, run }) => {
      if (status !== 'SCORED' && status !== 'UNSCORED')
        throw conflict(
          `The result is ${status}. Only an answer that has been through its scorers can be overridden.`,
        );
      return this.overrides.set(key, {
        ...review,
        keyName,
        passed: passes(planned(run.plan.scorers[0]), review.score),
      });
    });
  }

  remove(resultId: string): Promise<ResultView> {
    return this.change(resultId, (key) => this.overrides.remove(key));
  }

  async sample(runId: string, size: number, includeSuperseded: boolean): Promise<ResultView[]> {
    const run = await this.runs.get(runId);
    return isWithdrawn(run, includeSuperseded) ? [] : this.reader.at(run, await this.draw(runId, size));
  }

  async agreement(runId: string, sampleSize?: number | null): Promise<Agreement> {
    await this.runs.get(runId);
    const cells = typeof sampleSize === 'number' ? await this.draw(runId, sampleSize) : null;
    return agreementOf(await this.overrides.opinions(runId, cells));
  }

  private draw(runId: string, size: number): Promise<number[]> {
    if (size < 1) throw badInput('A sample must have 1 result or more.');
    if (size > LIMITS.pageSize) throw overLimit('The sample', LIMITS.pageSize, 'results');
    return this.overrides.sample(runId, size);
  }

  /** A changed score raises its run's revision, and whatever is stored about the run is then worked out again. */
  private change(
    resultId: string,
    work: (key: ResultKey, result: ResultView) => Promise<void>,
  ): Promise<ResultView> {
    const key = found(parseResultId(resultId), 'result', resultId);
    return this.db.transaction(async () => {
      const run = await this.runs.lock(key.runId);
      refuseSuperseded(run, 'reviewed');
      const read = async (): Promise<ResultView> =>
        found((await this.reader.at(run, [key.cell]))[0], 'result', resultId);
      const before = await read();
      await work(key, before);
      const after = await read();
      if (after.score !== before.score) await this.runs.update(run.id, { revision: run.revision + 1 });
      return after;
    });
  }
}
