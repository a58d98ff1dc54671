import { Field, Float, ID, InputType, Int, ObjectType, PartialType } from '@nestjs/graphql';
import { connectionType } from '../graphql/connection.ts';
import {
  AgentEndpoint,
  AgentEndpointInput,
  McpServer,
  McpServerInput,
  StubToolFields,
} from './target.types.ts';

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class AgentFields {
  @Field({ description: 'What results call it.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'The persona. Takes `{column}` placeholders.' })
  systemPrompt?: string | null;

  @Field(() => String, { nullable: true, description: "Default: the platform's default model." })
  defaultModel?: string | null;

  @Field(() => Int, {
    nullable: true,
    description: 'With tools, the most model calls for one answer. Default: 10.',
  })
  maxSteps?: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'With tools, how long the model and the tools may work on one answer. Default: 600.',
  })
  maxSeconds?: number | null;
}

@ObjectType({ description: 'An agent as it was when a run started.' })
export class AgentSnapshot extends AgentFields {
  @Field(() => ID, { description: "The agent's id." })
  id!: string;

  @Field(() => [StubToolFields], { description: 'Its tools with fixed replies.' })
  stubTools!: StubToolFields[];

  @Field(() => [McpServer], { description: 'The servers that its other tools come from.' })
  mcpServers!: McpServer[];

  @Field(() => AgentEndpoint, { nullable: true, description: 'Where it lives, if it is an HTTP agent.' })
  endpoint?: AgentEndpoint | null;
}

@ObjectType({ description: 'A persona with a default model and tools, or a service behind a URL.' })
export class Agent extends AgentSnapshot {
  @Field({ description: 'Whether it is left out of the ordinary list.' })
  hidden!: boolean;

  @Field({ description: 'Whether it ships with Assay.' })
  builtIn!: boolean;
}

export const AgentConnection = connectionType('Agent', Agent);

@InputType({ description: 'A new agent. Tools, their caps and an endpoint need ADMIN.' })
export class CreateAgentInput extends AgentFields {
  @Field(() => [StubToolFields], { nullable: true, description: 'Tools with fixed replies.' })
  stubTools?: StubToolFields[] | null;

  @Field(() => [McpServerInput], { nullable: true, description: 'Servers whose tools it may call.' })
  mcpServers?: McpServerInput[] | null;

  @Field(() => AgentEndpointInput, {
    nullable: true,
    description: 'Makes it an HTTP agent: one candidate, with no model.',
  })
  endpoint?: AgentEndpointInput | null;
}

@InputType({ description: 'Changes to an agent. What is left out stays, and null clears.' })
export class UpdateAgentInput extends PartialType(CreateAgentInput) {}
