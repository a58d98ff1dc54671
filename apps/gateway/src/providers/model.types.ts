import { Field, Float, InputType, Int, ObjectType } from '@nestjs/graphql';
import type { Delivery, OpenAiApi } from '#core/models/model';
import { enumType } from '../graphql/arguments.ts';

export const DeliveryEnum = enumType<Delivery>('Delivery', 'How an attachment reaches a model.', {
  NATIVE_PDF: 'As the PDF itself.',
  EXTRACTED_TEXT: 'As its text, in reading order.',
  IMAGE: 'As an image, or an image of each page.',
});

const OpenAiApiEnum = enumType<OpenAiApi>('OpenAiApi', "One of OpenAI's two APIs.", {
  CHAT: 'Chat Completions.',
  RESPONSES: 'Responses.',
});

const optional = (type: object, description: string): PropertyDecorator =>
  Field(() => type, { nullable: true, description });

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class ModelFields {
  @Field({ description: '`<provider>/<model>`.' })
  name!: string;

  @optional(Float, 'Sent only when set.')
  temperature?: number | null;

  @optional(String, "Sent only when set: one of the provider's levels, such as `low`, or a budget in tokens.")
  reasoningEffort?: string | null;

  @optional(Int, 'The output cap, reasoning included. Sent only when set, or where the provider needs one.')
  maxOutputTokens?: number | null;

  @optional(
    Boolean,
    "Whether it reads images. Null where unknown: images are sent, and the provider's refusal makes the result " +
      'UNSUPPORTED.',
  )
  vision?: boolean | null;

  @optional(
    Int,
    'In tokens. A longer input to an OPENAI_COMPATIBLE server is UNSUPPORTED without being sent.',
  )
  contextWindow?: number | null;

  @optional(OpenAiApiEnum, "For the kinds that speak OpenAI's APIs. Null: Responses only where it is needed.")
  api?: OpenAiApi | null;

  @optional(Float, 'US dollars a million input tokens. Null where unknown.')
  inputUsdPerMillion?: number | null;

  @optional(Float, 'US dollars a million output tokens, reasoning included. Null where unknown.')
  outputUsdPerMillion?: number | null;

  @optional(Float, "US dollars a million input tokens that are read from the provider's cache.")
  cachedInputUsdPerMillion?: number | null;

  @optional(Float, "US dollars a million input tokens that are written to the provider's cache.")
  cacheWriteUsdPerMillion?: number | null;
}

@ObjectType({
  description: 'Any model id works without being configured; this overrides what is known about it.',
})
export class Model extends ModelFields {
  @Field({ description: "The provider's own id for it. For an alias, this differs from the name." })
  modelId!: string;

  @Field(() => DeliveryEnum, { description: 'How a PDF reaches it.' })
  pdfDelivery!: Delivery;

  @Field({ description: 'Whether an admin has configured it.' })
  configured!: boolean;
}

@InputType({ description: 'Settings for a model. What is left out stays, and null takes the default.' })
export class ConfigureModelInput extends ModelFields {
  @optional(
    String,
    'Makes `name` an alias of this model of the same provider, so that one model can be compared at two settings.',
  )
  modelId?: string | null;

  @optional(DeliveryEnum, 'Default: NATIVE_PDF for ANTHROPIC, GEMINI and BEDROCK, else EXTRACTED_TEXT.')
  pdfDelivery?: Delivery | null;
}
