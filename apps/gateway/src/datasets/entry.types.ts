import { ArgsType, Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { Turn as StoredTurn } from '#core/datasets/dataset';
import { enumType } from '../graphql/arguments.ts';
import { connectionType, PageArgs } from '../graphql/connection.ts';
import { TypeAndInput } from '../graphql/type-and-input.ts';

@InputType('CellInput', { description: 'The text for one column.' })
@ObjectType({ description: "An entry's text in one column." })
export class Cell {
  @Field({ description: "The column's name." })
  column!: string;

  @Field({ description: 'The text.' })
  value!: string;
}

const TurnRole = enumType<Uppercase<StoredTurn['role']>>('TurnRole', 'Who speaks in a turn.', {
  SYSTEM: 'Instructions for this conversation.',
  USER: 'The user.',
  ASSISTANT: 'The model.',
});

@TypeAndInput('Turn', "A message that comes before an entry's prompt.")
export class Turn {
  @Field(() => TurnRole, { description: 'Who speaks.' })
  role!: Uppercase<StoredTurn['role']>;

  @Field({ description: 'What is said.' })
  content!: string;
}

@ObjectType({
  description:
    "A row of named text cells, with files. `prompt` and `expected` are the cells of the dataset's two named columns.",
})
export class Entry {
  @Field(() => Int, { description: 'From 1.' })
  position!: number;
}

export const EntryConnection = connectionType('Entry', Entry);

@InputType({ description: "An entry's content. A column that the dataset lacks is added to it." })
export class EntryInput {
  @Field(() => String, { nullable: true, description: "The prompt column's cell." })
  prompt?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "The expected column's cell. No candidate ever sees it.",
  })
  expected?: string | null;

  @Field(() => [Cell], { nullable: true, description: 'Cells by column.' })
  cells?: Cell[] | null;

  @Field(() => [ID], {
    nullable: true,
    description: 'Its uploaded documents, in order, in place of those it has.',
  })
  attachmentIds?: string[] | null;

  @Field(() => [Turn], {
    nullable: true,
    description: 'The conversation before the prompt, in place of the one it has.',
  })
  turns?: Turn[] | null;
}

@InputType({ description: 'Changes to one entry.' })
export class EntryUpdateInput {
  @Field(() => ID, { description: 'The entry.' })
  id!: string;

  @Field({ description: 'The changes. What is left out stays.' })
  input!: EntryInput;
}

@ArgsType()
export class EntriesArgs extends PageArgs {
  @Field(() => String, {
    nullable: true,
    description: 'Only those with this text, in any case, in a cell or a turn.',
  })
  search?: string | null;

  @Field(() => [Cell], { nullable: true, description: 'Only those with exactly these cells.' })
  where?: Cell[] | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Only those with attachments, or only those without.',
  })
  hasAttachments?: boolean | null;
}
