import { Injectable } from '@nestjs/common';
import { cellReader } from '#core/datasets/dataset';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import { commonest, GroupSummariser } from '#core/summaries/summariser';
import type { Segment } from '#core/summaries/summary';
import { RunEntries } from '#runs/planning/run-entries';
import { EntryScanner } from '#storage/analysis/entry-scanner';
import { QUICK, ResultScanner } from '#storage/analysis/result-scanner';

const MOST_SEGMENTS = 100;

@Injectable()
export class SegmentsService {
  constructor(
    private readonly results: ResultScanner,
    private readonly keys: EntryScanner,
    private readonly entries: RunEntries,
  ) {}

  /** For each request, the column's commonest values first. A run's results are read once for all its columns. */
  readonly ofMany = async (
    requests: readonly { run: PlannedRun; column: string }[],
  ): Promise<Segment[][]> => {
    const keys = await this.keys.columnKeys(
      requests.map(({ run, column }) => ({ plan: run.plan, column })),
      QUICK.inFlight,
    );
    const splits = requests.map(({ run, column }, at) => {
      const grouping = commonest(planned(keys[at]), MOST_SEGMENTS);
      return { run, column, grouping, summariser: new GroupSummariser(run, grouping) };
    });
    const byRun = Map.groupBy(splits, ({ run }) => run.id);
    const runs = [...byRun.values()].map(([first]) => planned(first).run);
    for await (const [{ id }, results] of this.results.everything(runs, QUICK))
      for (const { summariser } of byRun.get(id) ?? []) summariser.add(results);

    const firstRows = splits.flatMap(({ run: { plan }, grouping }) =>
      grouping.firstRows.map((row) => ({ plan, row })),
    );
    const examples = (await this.entries.at(firstRows)).values();
    return splits.map(({ column, grouping, summariser }) =>
      summariser.summaries.map((summaries, group) => {
        const entry = planned(examples.next().value);
        return {
          value: cellReader(entry.shape, entry)(column),
          entryCount: planned(grouping.sizes[group]),
          summaries,
        };
      }),
    );
  };
}
