import { enumType } from '../graphql/arguments.ts';
import type { Download } from '../http/download.ts';

export type ExportFormat = 'CSV' | 'JSONL' | 'ZIP';

export const ExportFormatEnum = enumType<ExportFormat>('ExportFormat', 'A kind of file to download.', {
  CSV: 'For spreadsheets. Text that would run as a formula gets a leading apostrophe.',
  JSONL: 'One object a line, with every text exact.',
  ZIP: "A dataset with its documents and its columns' roles.",
});

const MEDIA_TYPES: Record<ExportFormat, string> = {
  CSV: 'text/csv; charset=utf-8',
  JSONL: 'application/x-ndjson; charset=utf-8',
  ZIP: 'application/zip',
};

export function downloadOf(title: string, format: ExportFormat, bytes: Download['bytes']): Download {
  const name = `${title.replace(/[\p{Cc}\\/:*?"<>|]+/gu, '_')}.${format.toLowerCase()}`;
  return { name, mediaType: MEDIA_TYPES[format], bytes };
}
