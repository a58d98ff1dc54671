import { Field, Int, ObjectType } from '@nestjs/graphql';
import type { ChangeKind } from '#storage/datasets/version-diff.repository';
import { enumType } from '../graphql/arguments.ts';
import { connectionType } from '../graphql/connection.ts';
import { Entry } from './entry.types.ts';

@ObjectType({ description: "One state in a dataset's history. `dataset(id, version)` reads it." })
export class DatasetVersion {
  @Field(() => Int, { description: 'Its number, from 1.' })
  version!: number;

  @Field(() => String, { nullable: true, description: 'The name that someone gave it.' })
  name!: string | null;

  @Field(() => Int, { description: 'How many entries it has.' })
  entryCount!: number;

  @Field({ description: 'When it was made.' })
  createdAt!: Date;
}

export const DatasetVersionConnection = connectionType('DatasetVersion', DatasetVersion);

const EntryChangeKind = enumType<ChangeKind>(
  'EntryChangeKind',
  'What became of an entry between two versions.',
  {
    ADDED: 'Only the second version has it.',
    REMOVED: 'Only the first version has it.',
    CHANGED: 'Its cells, attachments or turns differ.',
  },
);

@ObjectType({ description: 'An entry that differs between two versions.' })
export class EntryChange {
  @Field(() => EntryChangeKind, { description: 'How it differs.' })
  kind!: ChangeKind;

  @Field(() => Entry, { nullable: true, description: 'In the first version.' })
  before!: Entry | null;

  @Field(() => Entry, { nullable: true, description: 'In the second version.' })
  after!: Entry | null;
}

export const EntryChangeConnection = connectionType('EntryChange', EntryChange);

@ObjectType({
  description:
    'Two versions of a dataset. Entries are paired by id, else by content, else by prompt, and one that only moved is unchanged.',
})
export class VersionComparison {
  @Field(() => Int, { description: 'How many entries only the second has.' })
  added!: number;

  @Field(() => Int, { description: 'How many entries only the first has.' })
  removed!: number;

  @Field(() => Int, { description: 'How many entries differ.' })
  changed!: number;

  @Field(() => Int, { description: 'How many entries are the same in both.' })
  unchanged!: number;

  @Field(() => [String], { description: 'The columns that only the second has.' })
  addedColumns!: string[];

  @Field(() => [String], { description: 'The columns that only the first has.' })
  removedColumns!: string[];
}
