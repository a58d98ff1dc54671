import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { mayReuseAnswers, requestKeyMaker, scoringKey } from '#core/costs/request-key';
import { cellAddress, type CellAddress, cellNumber, laneAddress } from '#core/plans/cells';
import { planned, type RunPlan } from '#core/plans/run-plan';
import { answered, type CellResult, scored, type Spend } from '#core/results/result';
import { RunEntries, type RunEntry } from '#runs/planning/run-entries';
import { ResultWriteRepository } from '#storage/results/result-write.repository';
import { ReuseRepository } from '#storage/results/reuse.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import type { Batch } from '#storage/work/batch.repository';
import type { WorkedRun } from './active-runs.ts';

export interface CellTask extends CellAddress {
  cell: number;
  entry: RunEntry;
  requestKey: string;
  /** An answer that an earlier try has already paid for. */
  stored?: CellResult;
  /** What an earlier run has paid for: an answer, or an answer and its scores. */
  reused?: CellResult;
  reusedCostUsd?: number | null;
}

/** Tokens describe the answer, so they stay. The money was another run's, and an unknown price stays unknown. */
const unpaid = (spend: Spend): Spend => ({ ...spend, costUsd: spend.costUsd === null ? null : 0 });

/** All of an entry that a scorer can see. */
const scoredPartOf = ({ cells, shape }: RunEntry): unknown => [cells, shape.columns, shape.expectedColumn];

/** Reads what a batch has left to do, in a fixed number of queries. */
@Injectable()
export class BatchTasks {
  constructor(
    private readonly entries: RunEntries,
    private readonly results: ResultWriteRepository,
    private readonly reuse: ReuseRepository,
  ) {}

  async of({ run: { id, plan }, source }: WorkedRun, batch: Batch): Promise<CellTask[]> {
    const places = Array.from({ length: batch.size }, (_, offset) => {
      const address = laneAddress(plan, batch.candidate, batch.firstStep + offset);
      return { ...address, cell: cellNumber(plan, address) };
    });
    const present = await this.results.stored(
      id,
      places.map(({ cell }) => cell),
    );
    const open = places.filter(({ cell }) => present.get(cell) !== 'final');
    const entries = await this.entries.load(
      plan,
      open.map(({ row }) => row),
    );
    const candidate = planned(plan.candidates[batch.candidate]);
    const keyOf = requestKeyMaker(plan, candidate);
    const tasks = open.map((place): CellTask => {
      const entry = planned(entries.get(place.row));
      const stored = present.get(place.cell) as CellResult | undefined;
      return { ...place, entry, requestKey: keyOf(entry, place.trial), stored };
    });
    if (source && mayReuseAnswers(candidate))
      await this.addReused(
        id,
        plan,
        source,
        tasks.filter(({ stored }) => !stored),
      );
    return tasks;
  }

  private async addReused(runId: string, plan: RunPlan, source: RunRecord, tasks: CellTask[]): Promise<void> {
    const wanted = tasks.map((task) => ({
      ...task,
      near: cellNumber(source.plan, { row: task.row, candidate: 0, trial: 0 }),
    }));
    const found = await this.reuse.find(runId, source.id, wanted);
    const rowOf = ({ cell }: CellResult): number => cellAddress(source.plan, cell).row;
    const scoresAlike = scoringKey(plan) === scoringKey(source.plan);
    const earlierEntries = await this.entries.load(source.plan, scoresAlike ? found.map(rowOf) : []);
    for (const { wantedBy, paidUsd, ...earlier } of found) {
      const task = planned(tasks.find(({ cell }) => cell === wantedBy));
      const earlierEntry = earlierEntries.get(rowOf(earlier));
      const result = answered(task.cell, {
        answer: earlier.answer ?? '',
        details: { ...earlier.details, reusedFrom: source.id },
        latencyMs: earlier.latencyMs ?? 0,
        answerSpend: unpaid(earlier.answerSpend),
      });
      // The scorers' own opinions are taken, since a person's override belongs to the earlier run.
      const { scores } = earlier;
      const keepsScores =
        scores.length > 0 &&
        scores.every(({ value }) => value !== null) &&
        earlierEntry &&
        isDeepStrictEqual(scoredPartOf(earlierEntry), scoredPartOf(task.entry));
      task.reusedCostUsd = paidUsd;
      task.reused = keepsScores ? scored(result, scores, unpaid(earlier.judgeSpend)) : result;
    }
  }
}
