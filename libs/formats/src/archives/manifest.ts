import { z } from 'zod';

/** What an exported ZIP holds beside its documents. */
export const MANIFEST_FILE = 'assay-dataset.json';
export const ENTRIES_FILE = 'entries.jsonl';

export const manifestSchema = z.object({
  columns: z.array(z.string()),
  promptColumn: z.string().nullable(),
  expectedColumn: z.string().nullable(),
});
