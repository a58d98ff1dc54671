import { basename } from 'node:path';
import { quoted } from '#core/errors';
import { withApi } from '../api/connect.ts';
import { uploadTable } from '../datasets/upload-table.ts';
import { ImportDatasetDocument } from '../generated/api.ts';
import { tableFacts } from '../output/preview.ts';
import { fact, layOut, print } from '../output/terminal.ts';
import { shortened } from '../output/text.ts';
import type { SourceOptions } from '../program/options.ts';
import { datasetWith } from '../suites/suite.ts';

interface ImportOptions extends SourceOptions {
  name?: string;
  replace?: boolean;
  dryRun?: boolean;
}

const SHOWN = { rows: 5, columns: 4, characters: 28 };

export function importFile(file: string, options: ImportOptions): Promise<void> {
  const source = datasetWith(options, { file });
  return withApi({ runsModels: false }, async (api) => {
    const table = await uploadTable(api, source);
    print(...tableFacts(table));
    if (options.dryRun) {
      const cut = (cells: string[]): string[] =>
        cells.slice(0, SHOWN.columns).map((cell) => shortened(cell, SHOWN.characters));
      const { columns, rows } = table.preview;
      return print(
        '',
        ...layOut({
          columns: cut(columns).map((title) => ({ title })),
          rows: rows.slice(0, SHOWN.rows).map(cut),
        }),
      );
    }
    const { importDataset: dataset } = await api.ask(ImportDatasetDocument, {
      input: {
        name: options.name ?? basename(file),
        source: table.source,
        mode: options.replace ? 'REPLACE' : 'CREATE',
      },
    });
    print(fact('Imported', `${quoted(dataset.name)}, version ${dataset.version}`), fact('Id', dataset.id));
  });
}
