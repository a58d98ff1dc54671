import { Field, Float } from '@nestjs/graphql';
import type { ProfileName } from '#core/scorers/transcription/profiles';
import { enumType } from '../graphql/arguments.ts';
import { TypeAndInput } from '../graphql/type-and-input.ts';

const Flag = (meaning: string): PropertyDecorator =>
  Field(() => Boolean, { nullable: true, description: `${meaning} Default: false.` });

@TypeAndInput('Judge', "A judge's options.")
export class JudgeFields {
  @Field(() => String, { nullable: true, description: "Default: the platform's judge model." })
  model?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: 'Instead of `model`: 2 to 9 models that each judge every answer. The median counts.',
  })
  panel?: string[] | null;

  @Field(() => String, {
    nullable: true,
    description: 'Takes `{column}` placeholders. Default: compare the answer with the expected one.',
  })
  criteria?: string | null;

  @Field(() => Float, { nullable: true, description: 'The worst score. Default: 0.' })
  min?: number | null;

  @Field(() => Float, { nullable: true, description: 'The best score. Default: 10.' })
  max?: number | null;

  @Flag("Whether it is sent the entry's attachments.")
  seesAttachments?: boolean | null;

  @Flag("Whether it is shown the candidate's tool calls and their results.")
  seesTranscript?: boolean | null;
}

@TypeAndInput('Match', 'Options of EXACT and CONTAINS.')
export class MatchFields {
  @Flag('Whether capitals and small letters count as the same.')
  ignoreCase?: boolean | null;
}

@TypeAndInput('RegexMatch', 'Options of REGEX.')
export class RegexFields {
  @Field(() => String, { nullable: true, description: "In JavaScript's syntax. Default: the reference." })
  pattern?: string | null;

  @Field(() => String, { nullable: true, description: 'Any of `i`, `m` and `s`. Default: none.' })
  flags?: string | null;
}

@TypeAndInput('NumberMatch', 'Options of NUMBER. The wider of the two tolerances applies.')
export class NumberFields {
  @Field(() => Float, { nullable: true, description: 'How far off the number may be. Default: 0.' })
  tolerance?: number | null;

  @Field(() => Float, { nullable: true, description: 'The same, as a share of the reference. Default: 0.' })
  relativeTolerance?: number | null;
}

@TypeAndInput('JsonMatch', 'Options of JSON.')
export class JsonFields {
  @Field(() => String, {
    nullable: true,
    description: 'A JSON Schema, as text. An answer that breaks it scores 0.',
  })
  schema?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Whether to compare with the reference. Default: yes, unless there is a schema and no reference column.',
  })
  compareFields?: boolean | null;

  @Flag('Whether keys that the reference lacks are ignored.')
  allowExtraFields?: boolean | null;
}

const ProfileEnum = enumType<ProfileName>('TranscriptionProfile', 'What is done to both texts first.', {
  STRICT: 'Composes accents, unifies line ends and trims.',
  STANDARD: 'Also drops Markdown marks, and folds dashes, quotes, ligatures and white space.',
  LENIENT: 'Also folds case and drops punctuation.',
});

@TypeAndInput('TranscriptionMatch', 'Options of TRANSCRIPTION.')
export class TranscriptionFields {
  @Field(() => ProfileEnum, { nullable: true, description: 'Default: STANDARD.' })
  profile?: ProfileName | null;
}

@TypeAndInput('ToolCallsMatch', 'Options of TOOL_CALLS.')
export class ToolCallsFields {
  @Flag('Whether the calls must come in the expected order.')
  ordered?: boolean | null;

  @Flag('Whether calls beyond the expected ones are ignored.')
  allowExtraCalls?: boolean | null;

  @Flag('Whether arguments beyond the expected ones are ignored.')
  allowExtraArguments?: boolean | null;
}
