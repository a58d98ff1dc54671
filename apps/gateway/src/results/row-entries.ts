import { Injectable } from '@nestjs/common';
import { locateRow } from '#core/plans/cells';
import { planned, type RunPlan } from '#core/plans/run-plan';
import type { RunEntry } from '#runs/planning/run-entries';
import { EntryRepository } from '#storage/datasets/entry.repository';
import { VersionRepository } from '#storage/datasets/version.repository';

/** Finds the entries at rows of any number of runs, in two queries. */
@Injectable()
export class RowEntries {
  constructor(
    private readonly versions: VersionRepository,
    private readonly entries: EntryRepository,
  ) {}

  readonly at = async (rows: readonly { plan: RunPlan; row: number }[]): Promise<RunEntry[]> => {
    if (rows.length === 0) return [];
    const places = rows.map(({ plan, row }) => locateRow(plan, row));
    const wanted = [...Map.groupBy(places, ({ dataset }) => dataset)];
    const versions = await this.versions.getMany(wanted.map(([dataset]) => dataset));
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
}
