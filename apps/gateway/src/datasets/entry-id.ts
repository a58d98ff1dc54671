import { badInput, found, quoted } from '#core/errors';

export interface EntryKey {
  datasetId: string;
  slot: number;
}

/** An entry keeps its slot, and so its id, through edits and moves. */
export function entryId({ datasetId, slot }: EntryKey): string {
  return `${datasetId}:${slot}`;
}

export function readEntryId(id: string): EntryKey {
  const [, datasetId = '', slot] = found(/^([0-9a-f-]{36}):([1-9]\d{0,8})$/.exec(id), 'entry', id);
  return { datasetId, slot: Number(slot) };
}

/** The ids of one edit, which are all different and all of one dataset. */
export function readEntryIds(ids: readonly string[]): { datasetId: string; slots: number[] } {
  const keys = ids.map(readEntryId);
  const datasetId = keys[0]?.datasetId;
  if (datasetId === undefined) throw badInput('Give at least one entry.');
  if (keys.some((key) => key.datasetId !== datasetId)) {
    throw badInput('The entries are of several datasets. Edit one dataset at a time.');
  }
  const twice = ids.toSorted().find((id, at, sorted) => id === sorted[at + 1]);
  if (twice) throw badInput(`The entry ${quoted(twice)} is given twice. Give it once.`);
  return { datasetId, slots: keys.map(({ slot }) => slot) };
}
