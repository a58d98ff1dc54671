import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { TableFormat } from '#formats/tables/table';
import { enumType } from '../graphql/arguments.ts';

const ImportFormat = enumType<TableFormat>('ImportFormat', 'A kind of file that a dataset can come from.', {
  CSV: 'Text with any delimiter, TSV included.',
  JSON: 'JSONL, or an array of objects.',
  XLSX: 'An Excel workbook.',
  ZIP: 'A table, and the files that its `attachments` column names.',
});

type Mode = 'CREATE' | 'APPEND' | 'REPLACE';

const ImportMode = enumType<Mode>('ImportMode', "Where a file's rows go.", {
  CREATE: 'Into a new dataset.',
  APPEND: "After a dataset's entries, in its next version.",
  REPLACE:
    "In place of a dataset's entries. A version is made only if the content or the columns' roles differ.",
});

@InputType({
  description: 'An uploaded file. Format, delimiter and encoding come from the file unless given.',
})
export class ImportSourceInput {
  @Field(() => ID, { description: 'The uploaded file.' })
  documentId!: string;

  @Field(() => ImportFormat, { nullable: true, description: 'What kind of file it is.' })
  format?: TableFormat | null;

  @Field(() => String, {
    nullable: true,
    description: 'The character between cells, or `none` for one column.',
  })
  delimiter?: string | null;

  @Field(() => String, { nullable: true, description: 'Such as `UTF-8`, `windows-1251` or `Shift_JIS`.' })
  encoding?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "A workbook's sheet, by name. Default: the first that shows and has rows.",
  })
  sheet?: string | null;

  @Field(() => Int, {
    nullable: true,
    description: "The row of the columns' names, from 1. Those above it are left out.",
  })
  headerRow?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'The first row of entries in a CSV file or a sheet. Default: the one below the header.',
  })
  firstRow?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'The last row of entries in a CSV file or a sheet. Default: the last that it has.',
  })
  lastRow?: number | null;

  @Field(() => String, {
    nullable: true,
    description:
      'Default: the column called `prompt` in any case, else the only one beside the expected column.',
  })
  promptColumn?: string | null;

  @Field(() => String, { nullable: true, description: 'Default: the column called `expected` in any case.' })
  expectedColumn?: string | null;
}

@InputType({ description: 'A file, and the dataset that it goes into.' })
export class ImportDatasetInput {
  @Field({
    description:
      "The dataset's name. With no `datasetId`, APPEND and REPLACE take the dataset of this name, and make it if there is none.",
  })
  name!: string;

  @Field({ description: 'The file.' })
  source!: ImportSourceInput;

  @Field(() => ImportMode, { defaultValue: 'CREATE', description: 'Where its rows go.' })
  mode!: Mode;

  @Field(() => ID, { nullable: true, description: 'The dataset to append to or replace. It keeps its name.' })
  datasetId?: string | null;
}

@ObjectType({ description: 'What a file is taken to be, and what importing it would give.' })
export class ImportPreview {
  @Field(() => ImportFormat, { description: 'What kind of file it is.' })
  format?: TableFormat | null;

  @Field(() => String, { nullable: true, description: "A text file's encoding." })
  encoding?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "A CSV file's delimiter, which is `none` for one column.",
  })
  delimiter?: string | null;

  @Field(() => String, { nullable: true, description: "The workbook's sheet that is read." })
  sheet?: string | null;

  @Field(() => Int, { nullable: true, description: "The row of the columns' names, from 1. JSON has none." })
  headerRow?: number | null;

  @Field(() => [String], { description: "The columns' names, in order." })
  columns!: string[];

  @Field(() => String, { nullable: true, description: 'The column that would be the prompt.' })
  promptColumn!: string | null;

  @Field(() => String, { nullable: true, description: 'The column that would be the expected answer.' })
  expectedColumn!: string | null;

  @Field(() => Int, { description: 'How many entries it holds.' })
  rowCount!: number;

  @Field(() => [String], {
    description: 'The files that its `attachments` column names, each once. Only a ZIP attaches them.',
  })
  attachmentNames!: string[];

  @Field(() => [[String]], { description: 'The first 20.' })
  rows!: string[][];

  @Field(() => [String], { description: 'What is worth a look before importing.' })
  warnings!: string[];
}
