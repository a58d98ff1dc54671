import { candidateRefs } from '../plans/candidates.ts';
import { firstRowsOf, rowCountOf } from '../plans/cells.ts';
import type { PlannedRun } from '../plans/run-plan.ts';
import { CandidateTally } from './candidate-tally.ts';
import { forEachTry, type ResultColumns } from './result-columns.ts';
import { bestFirst, type RunSummaries, type Summary } from './summary.ts';

/** A division of a run's entries. */
export interface Grouping {
  /** How many entries each group has. */
  sizes: readonly number[];
  /** The index of a row's group, or -1 for none. */
  groupOf(row: number): number;
}

/** Summarises each group of a run's entries from a stream of results, in memory that does not grow with them. */
export class GroupSummariser {
  private readonly tallies: CandidateTally[][];

  constructor(
    private readonly run: PlannedRun,
    private readonly grouping: Grouping,
  ) {
    this.tallies = grouping.sizes.map(() => []);
  }

  /** No candidate's trials at an entry may be split between two calls. */
  add(results: ResultColumns): void {
    const { plan } = this.run;
    forEachTry(plan, results.cell, (row, candidate, from, to) => {
      const group = this.tallies[this.grouping.groupOf(row)];
      if (group) (group[candidate] ??= new CandidateTally(plan)).add(results, from, to);
    });
  }

  /** For each group, one for each candidate, best first. */
  get summaries(): Summary[][] {
    const { plan } = this.run;
    const candidates = candidateRefs(this.run);
    return this.grouping.sizes.map((size, group) =>
      candidates
        .map((candidate) => {
          const tally = this.tallies[group]?.[candidate.index] ?? new CandidateTally(plan);
          return tally.summary(candidate, size * plan.trials);
        })
        .toSorted(bestFirst),
    );
  }
}

/** Summarises a whole run, and each of its datasets. */
export class RunSummariser {
  private readonly whole: GroupSummariser;
  private readonly parts: GroupSummariser | null;

  constructor(run: PlannedRun) {
    const firstRows = firstRowsOf(run.plan);
    const byDataset: Grouping = {
      sizes: run.plan.datasets.map(({ rows }) => rows.count),
      groupOf: (row) => firstRows.findLastIndex((first) => first <= row),
    };
    this.whole = new GroupSummariser(run, { sizes: [rowCountOf(run.plan)], groupOf: () => 0 });
    this.parts = firstRows.length > 1 ? new GroupSummariser(run, byDataset) : null;
  }

  add(results: ResultColumns): void {
    this.whole.add(results);
    this.parts?.add(results);
  }

  get summaries(): RunSummaries {
    const overall = this.whole.summaries.flat();
    return { overall, byDataset: this.parts?.summaries ?? [overall] };
  }
}

/** Groups rows by their keys, the commonest `most` of them first. A null key is in no group. */
export function commonest(
  keys: readonly (string | null)[],
  most: number,
): Grouping & { firstRows: number[] } {
  const seen = new Map<string, number>();
  const firstRowOf = new Int32Array(keys.length);
  const counts = new Int32Array(keys.length);
  for (const [row, key] of keys.entries()) {
    const first = key === null ? -1 : (seen.get(key) ?? row);
    if (key !== null && first === row) seen.set(key, row);
    firstRowOf[row] = first;
    if (first >= 0) counts[first] = (counts[first] ?? 0) + 1;
  }
  const sizeAt = (row: number): number => counts[row] ?? 0;
  const firstRows = [...seen.values()].toSorted((a, b) => sizeAt(b) - sizeAt(a)).slice(0, most);
  const groups = new Map(firstRows.map((row, group) => [row, group]));
  return {
    firstRows,
    sizes: firstRows.map(sizeAt),
    groupOf: (row) => groups.get(firstRowOf[row] ?? -1) ?? -1,
  };
}
