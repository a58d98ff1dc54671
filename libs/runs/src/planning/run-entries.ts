import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { locateRow } from '#core/plans/cells';
import { type PlanDataset, planned, type RunPlan } from '#core/plans/run-plan';
import { EntryRepository, type StoredEntry } from '#storage/datasets/entry.repository';
import { type DatasetVersion, VersionRepository } from '#storage/datasets/version.repository';

export interface RunEntry extends StoredEntry {
  shape: PlanDataset;
}

/** The entries of a run, as they were when it started. */
@Injectable()
export class RunEntries {
  private readonly known = new LRUCache<string, DatasetVersion, PlanDataset>({
    max: 100,
    fetchMethod: (_key, _stale, { context }) => this.versions.get(context),
  });

  constructor(
    private readonly versions: VersionRepository,
    private readonly entries: EntryRepository,
  ) {}

  /** The entry of each of these rows, by row, in one query for each dataset. */
  async load(plan: Pick<RunPlan, 'datasets'>, rows: Iterable<number>): Promise<Map<number, RunEntry>> {
    const places = [...new Set(rows)]
      .toSorted((a, b) => a - b)
      .map((row) => ({ row, ...locateRow(plan, row) }));
    const byRow = new Map<number, RunEntry>();
    for (const [dataset, wanted] of Map.groupBy(places, (place) => place.dataset)) {
      const version = await this.known.forceFetch(`${dataset.id}@${dataset.version}`, { context: dataset });
      const entries = await this.entries.at(
        version,
        wanted.map(({ position }) => position),
      );
      for (const [at, { row }] of wanted.entries())
        byRow.set(row, { ...planned(entries[at]), shape: dataset });
    }
    return byRow;
  }
}
