import { Field, Float, ID, InputType, Int, ObjectType, OmitType, PartialType } from '@nestjs/graphql';
import type { ProviderKind } from '#core/models/provider';
import { enumType } from '../graphql/arguments.ts';
import { Model } from './model.types.ts';

const ProviderKindEnum = enumType<ProviderKind>('ProviderKind', 'The API that a provider speaks.', {
  OPENAI: "OpenAI's own API.",
  OPENAI_COMPATIBLE: "A server that copies OpenAI's Chat Completions API, such as Ollama, vLLM or llama.cpp.",
  AZURE_OPENAI:
    "Azure OpenAI. `baseUrl` is the resource's endpoint, and a model's id is its deployment's name.",
  OPENROUTER: 'OpenRouter.',
  ANTHROPIC: "Anthropic's Messages API.",
  GEMINI: "Google's Gemini API.",
  BEDROCK: "Amazon Bedrock's Converse API.",
  TESSERACT: 'The built-in OCR engine, which is the provider `tesseract`. It needs no key, and cannot judge.',
});

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class ProviderFields {
  @Field({ description: "A model is named `<this name>/<the provider's own model id>`." })
  name!: string;

  @Field(() => ProviderKindEnum, { description: 'The API that it speaks.' })
  kind!: ProviderKind;

  @Field(() => String, {
    nullable: true,
    description: "Such as `http://localhost:11434/v1`. Default: its maker's.",
  })
  baseUrl?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "For BEDROCK. Default: the one in `baseUrl`, else the environment's, else `us-east-1`.",
  })
  region?: string | null;

  @Field(() => String, { nullable: true, description: 'For an ANTHROPIC key that spans several workspaces.' })
  workspaceId?: string | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'Calls in flight to this provider, answers and verdicts together, across all runs and runners. ' +
      'Default: 2 for TESSERACT. Others start at 32, or 4 if OPENAI_COMPATIBLE, and grow while latency stays flat.',
  })
  maxConcurrency?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: "Across all runs and runners. Default: Assay finds the provider's limit by itself.",
  })
  requestsPerMinute?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'Input and output together, across all runs and runners.',
  })
  tokensPerMinute?: number | null;

  @Field(() => Float, {
    nullable: true,
    description:
      'The deadline for one call, its whole reply included. Default: 600, less for a model that has proved quick.',
  })
  timeoutSeconds?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'How often a call that fails in passing is tried again. Default: 6.',
  })
  maxRetries?: number | null;
}

@ObjectType({ description: 'A server or service that hosts models.' })
export class Provider extends ProviderFields {
  @Field(() => ID, { description: "The provider's id." })
  id!: string;

  @Field({ description: "Whether it comes from a key in the gateway's environment." })
  fromEnvironment!: boolean;
}

@ObjectType({ description: 'What a provider said when it was asked for its models.' })
export class ProviderTest {
  @Field({ description: 'Whether it was reached and took the key.' })
  ok!: boolean;

  @Field(() => String, { nullable: true, description: 'Why not.' })
  error!: string | null;

  @Field(() => [Model], { description: 'The models that it lists.' })
  models!: Model[];
}

@InputType({ description: 'A new provider.' })
export class CreateProviderInput extends ProviderFields {
  @Field(() => String, { nullable: true, description: 'Encrypted at rest, and never shown again.' })
  apiKey?: string | null;
}

@InputType({ description: 'Changes to a provider. What is left out stays, and null takes the default.' })
export class UpdateProviderInput extends PartialType(OmitType(CreateProviderInput, ['name', 'kind'])) {}

@InputType('PlatformModelsInput', {
  description: "What is left out stays, and null takes the environment's.",
})
@ObjectType('PlatformModels', { description: 'The models that stand in where none is named.' })
export class PlatformModelFields {
  @Field(() => String, { nullable: true, description: 'For an agent with no default model of its own.' })
  defaultModel?: string | null;

  @Field(() => String, { nullable: true, description: 'For a judge with no model of its own.' })
  judgeModel?: string | null;
}
