import { Injectable } from '@nestjs/common';
import { cellReader } from '#core/datasets/dataset';
import { badInput, quoted, quotedList } from '#core/errors';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import { hasEnded } from '#core/plans/run-status';
import { commonest, GroupSummariser } from '#core/summaries/summariser';
import type { RunSummaries, Segment } from '#core/summaries/summary';
import { RunOutcomes } from '#runs/outcomes/run-outcomes';
import { RunEntries } from '#runs/planning/run-entries';
import { EntryScanner } from '#storage/analysis/entry-scanner';
import { ResultScanner } from '#storage/analysis/result-scanner';
import type { RunRecord } from '#storage/runs/run.entity';
import { SummaryRepository } from '#storage/summaries/summary.repository';

const MOST_SEGMENTS = 100;
const QUERIES_AT_ONCE = 3;

@Injectable()
export class SummariesService {
  constructor(
    private readonly stored: SummaryRepository,
    private readonly outcomes: RunOutcomes,
    private readonly results: ResultScanner,
    private readonly keys: EntryScanner,
    private readonly entries: RunEntries,
  ) {}

  /** Those stored for a run that has ended, and provisional ones for any other. */
  readonly ofMany = async (runs: readonly RunRecord[]): Promise<RunSummaries[]> => {
    const stored = await this.stored.summaries(runs.map(({ id }) => id));
    const final = runs.map(({ status }, at) => (hasEnded(status) ? stored[at] : null));
    const provisional = await this.outcomes.summarise(runs.filter((_, at) => !final[at]));
    return final.map((summaries) => summaries ?? planned(provisional.shift()));
  };

  async of(run: RunRecord): Promise<RunSummaries> {
    return planned((await this.ofMany([run]))[0]);
  }

  /** The commonest values first. */
  async segments(run: PlannedRun, column: string): Promise<Segment[]> {
    const columns = [...new Set(run.plan.datasets.flatMap((dataset) => dataset.columns))];
    if (!columns.includes(column))
      throw badInput(`The run has no column ${quoted(column)}. Its columns are ${quotedList(columns)}.`);
    const grouping = commonest(await this.keys.columnKeys(run.plan, column, QUERIES_AT_ONCE), MOST_SEGMENTS);
    const summariser = new GroupSummariser(run, grouping);
    for await (const [, results] of this.results.everything([run], QUERIES_AT_ONCE)) summariser.add(results);
    const examples = await this.entries.load(run.plan, grouping.firstRows);
    return summariser.summaries.map((summaries, group) => {
      const entry = planned(examples.get(planned(grouping.firstRows[group])));
      return {
        value: cellReader(entry.shape, entry)(column),
        entryCount: planned(grouping.sizes[group]),
        summaries,
      };
    });
  }
}
