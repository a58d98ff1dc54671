import { Field, ID, InputType, ObjectType, PartialType } from '@nestjs/graphql';
import { connectionType } from '../graphql/connection.ts';

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class AgentFields {
  @Field({ description: 'What results call it.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'The persona. Takes `{column}` placeholders.' })
  systemPrompt?: string | null;

  @Field(() => String, { nullable: true, description: "Default: the platform's default model." })
  defaultModel?: string | null;
}

@ObjectType({ description: 'A persona with a default model.' })
export class Agent extends AgentFields {
  @Field(() => ID, { description: "The agent's id." })
  id!: string;

  @Field({ description: 'Whether it is left out of the ordinary list.' })
  hidden!: boolean;

  @Field({ description: 'Whether it ships with Assay.' })
  builtIn!: boolean;
}

export const AgentConnection = connectionType('Agent', Agent);

@InputType({ description: 'A new agent.' })
export class CreateAgentInput extends AgentFields {}

@InputType({ description: 'Changes to an agent. What is left out stays, and null clears.' })
export class UpdateAgentInput extends PartialType(CreateAgentInput) {}
