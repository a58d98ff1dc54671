import { Field, ID, InputType, ObjectType } from '@nestjs/graphql';
import { connectionType } from '../graphql/connection.ts';
import { EntryInput } from './entry.types.ts';

@ObjectType({ description: 'An ordered list of entries. Each change to them makes a new version.' })
export class Dataset {
  @Field(() => ID, { description: "The dataset's id." })
  id!: string;

  @Field({ description: 'Its name.' })
  name!: string;

  @Field({ description: 'Whether it ships with Assay, and so is read-only.' })
  builtIn!: boolean;

  @Field({ description: 'Whether it is closed to edits and deletion.' })
  frozen!: boolean;

  @Field({ description: 'When it was made.' })
  createdAt!: Date;
}

export const DatasetConnection = connectionType('Dataset', Dataset);

@InputType({ description: 'A new dataset.' })
export class CreateDatasetInput {
  @Field({ description: 'Its name.' })
  name!: string;

  @Field(() => [EntryInput], { nullable: true, description: 'Its first entries, in order.' })
  entries?: EntryInput[] | null;
}

@InputType({ description: 'Changes to a dataset. What is left out stays.' })
export class UpdateDatasetInput {
  @Field(() => String, { nullable: true, description: 'Its name.' })
  name?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The column that is the prompt where there is no template.',
  })
  promptColumn?: string | null;

  @Field(() => String, { nullable: true, description: 'The column of expected answers.' })
  expectedColumn?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Closes it to edits and deletion, or opens it again.',
  })
  frozen?: boolean | null;
}
