import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { locateRow } from '#core/plans/cells';
import { type PlanDataset, planned, type RunPlan } from '#core/plans/run-plan';
import { EntryRepository, type StoredEntry } from '#storage/datasets/entry.repository';
import {
  type DatasetVersion,
  type VersionKey,
  VersionRepository,
} from '#storage/datasets/version.repository';

export interface RunEntry extends StoredEntry {
  shape: PlanDataset;
}

type Plan = Pick<RunPlan, 'datasets'>;

const keyOf = ({ id, version }: VersionKey): string => `${id}@${version}`;

/** The entries of runs, as they were when each started. */
@Injectable()
export class RunEntries {
  private readonly known = new LRUCache<string, DatasetVersion>({ max: 100 });

  constructor(
    private readonly versions: VersionRepository,
    private readonly entries: EntryRepository,
  ) {}

  /** The entry at each of these rows, of any number of runs, in two queries at most. */
  readonly at = async (rows: readonly { plan: Plan; row: number }[]): Promise<RunEntry[]> => {
    if (rows.length === 0) return [];
    const places = rows.map(({ plan, row }) => locateRow(plan, row));
    const wanted = [...Map.groupBy(places, ({ dataset }) => dataset)];
    const versions = await this.versionsOf(wanted.map(([dataset]) => dataset));
    const loaded = await this.entries.atMany(
      wanted.map(([, own], at) => ({
        version: planned(versions[at]),
        positions: [...new Set(own.map(({ position }) => position))].toSorted((a, b) => a - b),
      })),
    );
    const byDataset = new Map(
      wanted.map(([shape], at) => [
        shape,
        new Map(loaded[at]?.map((entry) => [entry.position, { ...entry, shape }])),
      ]),
    );
    return places.map(({ dataset, position }) => planned(byDataset.get(dataset)?.get(position)));
  };

  /** The same for one run, by row. */
  async load(plan: Plan, rows: Iterable<number>): Promise<Map<number, RunEntry>> {
    const distinct = [...new Set(rows)];
    const entries = await this.at(distinct.map((row) => ({ plan, row })));
    return new Map(distinct.map((row, at) => [row, planned(entries[at])]));
  }

  private async versionsOf(keys: VersionKey[]): Promise<DatasetVersion[]> {
    const known = keys.flatMap((key) => this.known.get(keyOf(key)) ?? []);
    if (known.length === keys.length) return known;
    const versions = await this.versions.getMany(keys);
    for (const version of versions) this.known.set(keyOf(version), version);
    return versions;
  }
}
