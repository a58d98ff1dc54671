import { Field, ObjectType } from '@nestjs/graphql';
import { enumType } from '../graphql/arguments.ts';

type Speaker = 'SYSTEM' | 'USER' | 'ASSISTANT';

const SpeakerEnum = enumType<Speaker>('Speaker', 'Whose message it is.', {
  SYSTEM: 'The system prompts, joined.',
  USER: 'An earlier turn, or the prompt.',
  ASSISTANT: 'An earlier turn, a step that called tools, or the answer.',
});

@ObjectType({ description: 'A call that a model made to a tool, and what came back.' })
class ToolCall {
  @Field({ description: "The tool's name." })
  name!: string;

  @Field({ description: 'JSON text, as the model wrote it: it may not parse.' })
  arguments!: string;

  @Field(() => String, { nullable: true, description: 'Null where the loop ended before the tool replied.' })
  result!: string | null;

  @Field({ description: 'Whether `result` is an error, which the model was shown.' })
  isError!: boolean;
}

@ObjectType({ description: 'One message of the exchange with a candidate.' })
export class TranscriptMessage {
  @Field(() => SpeakerEnum, { description: 'Whose it is.' })
  role!: Speaker;

  @Field({ description: 'What was said.' })
  text!: string;

  @Field(() => [ToolCall], { description: 'The tools that it called, in order.' })
  toolCalls!: ToolCall[];
}
