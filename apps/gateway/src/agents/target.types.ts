import { Field, Float, InputType, Int, ObjectType } from '@nestjs/graphql';
import { TypeAndInput } from '../graphql/type-and-input.ts';

@TypeAndInput('StubTool', 'A tool with a fixed reply, for repeatable tests.')
export class StubToolFields {
  @Field({ description: 'What the model calls it.' })
  name!: string;

  @Field({ description: 'What the model is told that it does.' })
  description!: string;

  @Field({ description: 'A JSON Schema, as text.' })
  parameters!: string;

  @Field({ description: 'What every call gets back.' })
  reply!: string;
}

@InputType({ description: 'A secret header. Its value is encrypted, and never shown again.' })
class HeaderInput {
  @Field({ description: 'Such as `Authorization`.' })
  name!: string;

  @Field({ description: 'Such as `Bearer …`.' })
  value!: string;
}

const Headers = (): PropertyDecorator =>
  Field(() => [HeaderInput], {
    nullable: true,
    description: 'Left out, those stored for this very URL stay.',
  });

const HeaderNames = (): PropertyDecorator =>
  Field(() => [String], { description: 'The names of its secret headers.' });

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class TargetFields {
  @Field({ description: 'Its address. A query is kept as a secret, and shown as `?…`.' })
  url!: string;

  @Field(() => Int, {
    nullable: true,
    description:
      'Calls in flight, across all runs and runners. Default: 4 to an endpoint, 16 to an MCP server.',
  })
  maxConcurrency?: number | null;
}

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class McpServerFields extends TargetFields {
  @Field(() => [String], {
    description: 'The only tools of this server that the model is offered and may call.',
  })
  allowedTools!: string[];
}

@ObjectType({ description: 'An MCP server that speaks Streamable HTTP.' })
export class McpServer extends McpServerFields {
  @HeaderNames()
  headerNames!: string[];
}

@InputType({ description: 'An MCP server that speaks Streamable HTTP.' })
export class McpServerInput extends McpServerFields {
  @Headers()
  headers?: HeaderInput[] | null;
}

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class EndpointFields extends TargetFields {
  @Field({
    description:
      'JSON whose strings take `{prompt}` and `{column}` placeholders, and `{system}` and `{messages}`.',
  })
  bodyTemplate!: string;

  @Field({ description: 'A JSON Pointer into the reply. Empty: the whole reply.' })
  answerPointer!: string;

  @Field(() => Int, { nullable: true, description: 'Across all runs and runners. Default: no limit.' })
  requestsPerMinute?: number | null;

  @Field(() => Float, { nullable: true, description: 'The deadline of one attempt. Default: 600.' })
  timeoutSeconds?: number | null;

  @Field(() => Int, { nullable: true, description: 'Further attempts after a passing failure. Default: 6.' })
  maxRetries?: number | null;
}

@ObjectType({ description: 'Where an HTTP agent lives. Each entry is one POST.' })
export class AgentEndpoint extends EndpointFields {
  @HeaderNames()
  headerNames!: string[];
}

@InputType({ description: 'Where an HTTP agent lives. Each entry is one POST.' })
export class AgentEndpointInput extends EndpointFields {
  @Headers()
  headers?: HeaderInput[] | null;
}
