import { found } from '#core/errors';

export interface EntryKey {
  datasetId: string;
  slot: number;
}

/** An entry keeps its slot, and so its id, through edits and moves. */
export function entryId({ datasetId, slot }: EntryKey): string {
  return `${datasetId}:${slot}`;
}

export function readEntryId(id: string): EntryKey {
  const [, datasetId = '', slot] = found(/^([0-9a-f-]{36}):(\d{1,9})$/.exec(id), 'entry', id);
  return { datasetId, slot: Number(slot) };
}
