import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { PortableBaseline } from '#core/comparisons/baseline-file';
import { compareRuns, type GateOptions, type RunComparison } from '#core/comparisons/gate';
import { blankSheet, fillSheet, matchRows, type ScoreSheet } from '#core/comparisons/score-sheet';
import { rowCountOf } from '#core/plans/cells';
import { planned } from '#core/plans/run-plan';
import { EntryScanner } from '#storage/analysis/entry-scanner';
import { ResultScanner } from '#storage/analysis/result-scanner';
import type { RunRecord } from '#storage/runs/run.entity';

export type ComparedRun = Pick<RunRecord, 'id' | 'plan' | 'status'>;

const entriesOf = ({ plan }: ComparedRun): unknown =>
  plan.datasets.map(({ id, version, rows }) => [id, version, rows]);

/** Gates a run against a baseline, which is a run on this server or a file from another. */
@Injectable()
export class RunComparer {
  constructor(
    private readonly results: ResultScanner,
    private readonly entries: EntryScanner,
  ) {}

  /** One after another, so that only one need be in memory. */
  async *sheets(runs: readonly ComparedRun[]): AsyncGenerator<ScoreSheet, undefined> {
    const chunks = this.results.measure(runs, 'score');
    let next = await chunks.next();
    for (const run of runs) {
      const sheet = blankSheet(run);
      for (; !next.done && next.value[0] === run; next = await chunks.next())
        fillSheet(sheet, run.plan, next.value[1]);
      yield sheet;
    }
  }

  async portable(run: ComparedRun): Promise<PortableBaseline> {
    return { sheet: await this.sheet(run), entries: await this.entries.contentHashes(run.plan) };
  }

  async compare(baseline: ComparedRun, run: ComparedRun, options: GateOptions): Promise<RunComparison> {
    if (!isDeepStrictEqual(entriesOf(baseline), entriesOf(run)))
      return this.compareToPortable(await this.portable(baseline), run, options);
    const sameRows = new Int32Array(rowCountOf(run.plan)).map((_, row) => row);
    return compareRuns(await this.sheet(baseline), await this.sheet(run), sameRows, options);
  }

  async compareToPortable(
    baseline: PortableBaseline,
    run: ComparedRun,
    options: GateOptions,
  ): Promise<RunComparison> {
    const { sheet, entries } = await this.portable(run);
    return compareRuns(baseline.sheet, sheet, matchRows(baseline.entries, entries), options);
  }

  async sheet(run: ComparedRun): Promise<ScoreSheet> {
    return planned((await this.sheets([run]).next()).value);
  }
}
