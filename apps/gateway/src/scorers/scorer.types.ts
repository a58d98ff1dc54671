import { Field, Float } from '@nestjs/graphql';
import type { ScorerKind } from '#core/scorers/scorer';
import { enumType } from '../graphql/arguments.ts';
import { TypeAndInput } from '../graphql/type-and-input.ts';
import {
  JsonFields,
  JudgeFields,
  MatchFields,
  NumberFields,
  RegexFields,
  ToolCallsFields,
  TranscriptionFields,
} from './scorer-options.types.ts';

const ScorerKindEnum = enumType<ScorerKind>('ScorerKind', 'How an answer is scored.', {
  JUDGE: 'A model, or a panel of them, scores it against criteria or against the reference.',
  EXACT: 'It must be the reference, apart from white space at its ends.',
  CONTAINS: 'It must contain the reference.',
  REGEX: 'It must match a regular expression: the reference, unless one is given.',
  NUMBER: "Its final number must be the reference's.",
  JSON: 'It must be JSON, and scores the share of fields that match the reference.',
  TRANSCRIPTION:
    '1 − its normalised edit distance from the reference, with CER, WER and recall of indicators.',
  TOOL_CALLS: 'The tools that were called must be those that the reference lists.',
});

@TypeAndInput('Scorer', 'One way of scoring each answer.')
export class ScorerFields {
  @Field(() => ScorerKindEnum, { description: 'How it scores.' })
  kind!: ScorerKind;

  @Field(() => String, { nullable: true, description: 'What results call it. Default: its kind.' })
  name?: string | null;

  @Field(() => Float, {
    nullable: true,
    description:
      'The share of the scale from which an answer passes. Default: two thirds for JUDGE, 0.95 for TRANSCRIPTION, else 1.',
  })
  passAt?: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'The column to compare with, which no candidate may see. Default: the expected column.',
  })
  referenceColumn?: string | null;

  @Field(() => JudgeFields, { nullable: true, description: 'For JUDGE.' })
  judge?: JudgeFields | null;

  @Field(() => MatchFields, { nullable: true, description: 'For EXACT and CONTAINS.' })
  match?: MatchFields | null;

  @Field(() => RegexFields, { nullable: true, description: 'For REGEX.' })
  regex?: RegexFields | null;

  @Field(() => NumberFields, { nullable: true, description: 'For NUMBER.' })
  number?: NumberFields | null;

  @Field(() => JsonFields, { nullable: true, description: 'For JSON.' })
  json?: JsonFields | null;

  @Field(() => TranscriptionFields, { nullable: true, description: 'For TRANSCRIPTION.' })
  transcription?: TranscriptionFields | null;

  @Field(() => ToolCallsFields, { nullable: true, description: 'For TOOL_CALLS.' })
  toolCalls?: ToolCallsFields | null;
}
