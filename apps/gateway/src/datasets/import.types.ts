import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';

@InputType({ description: 'An uploaded file to read as a table.' })
export class ImportSourceInput {
  @Field(() => ID, { description: 'The uploaded file.' })
  documentId!: string;

  @Field(() => String, { nullable: true, description: 'The character between cells. Default: a comma.' })
  delimiter?: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'Default: the column called `prompt` in any case, else the only one beside the expected column.',
  })
  promptColumn?: string | null;

  @Field(() => String, { nullable: true, description: 'Default: the column called `expected` in any case.' })
  expectedColumn?: string | null;
}

@InputType({ description: 'A new dataset from a file.' })
export class ImportDatasetInput {
  @Field({ description: "The dataset's name." })
  name!: string;

  @Field({ description: 'The file.' })
  source!: ImportSourceInput;
}

@ObjectType({ description: 'What importing a file would give.' })
export class ImportPreview {
  @Field(() => [String], { description: "The columns' names, in order." })
  columns!: string[];

  @Field(() => Int, { description: 'How many entries it holds.' })
  rowCount!: number;

  @Field(() => [[String]], { description: 'The first 20.' })
  rows!: string[][];

  @Field(() => [String], { description: 'What is worth a look before importing.' })
  warnings!: string[];
}
