import { z } from 'zod';
import { badInput, messageOf, quoted } from '../errors.ts';
import { callLimits } from '../models/limits-input.ts';
import { outboundUrl } from '../network/outbound-url.ts';
import { checkSchema } from '../scorers/json/json-schema.ts';
import { between, displayName, optionalText } from '../validation.ts';
import { type AgentSpec, nameForModel } from './agent.ts';
import { carriesSystemPrompt } from './body-template.ts';

/** The lowest limit among providers. */
const MOST_TOOLS = 128;

const TRANSPORT_HEADERS = /^(?:host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/i;

const header = z.object({
  name: z
    .string()
    .regex(/^[\w!#$%&'*+.^`|~-]{1,200}$/, 'is not a header name')
    .refine((name) => !TRANSPORT_HEADERS.test(name), 'is set by the connection itself'),
  value: z
    .string()
    .trim()
    .regex(/^[ -~]{1,16384}$/, 'must be printable ASCII on one line'),
});

const target = {
  url: outboundUrl.refine(
    (url) => !/#|^[^/]*\/\/[^/?]*@/.test(url),
    'cannot hold a password or a fragment. Give a secret in `headers`',
  ),
  headers: z
    .array(header)
    .max(50, 'can hold at most 50')
    .refine(
      (all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length,
      'names a header twice',
    )
    .nullish(),
  maxConcurrency: callLimits.maxConcurrency,
};

/** Text that `read` must accept. */
const textOf = (what: string, read: (text: string) => unknown): z.ZodString =>
  z
    .string()
    .max(100_000, { error: 'can have at most 100,000 characters', abort: true })
    .superRefine((text, context) => {
      try {
        read(text);
      } catch (error) {
        context.addIssue({ code: 'custom', message: `is not ${what}: ${messageOf(error)}` });
      }
    });

function checkParameters(text: string): void {
  checkSchema(text);
  const { type = 'object' } = JSON.parse(text) as { type?: unknown };
  if (type !== 'object') throw new Error('its `type` must be "object"');
}

const stubTool = z.object({
  name: z
    .string()
    .regex(
      /^[a-z_][\w-]{0,63}$/i,
      'must start with a letter, and hold up to 64 letters, digits, dashes and underscores',
    ),
  description: z.string(),
  parameters: textOf('a JSON Schema for arguments', checkParameters),
  reply: z.string().max(1_000_000, 'can have at most 1,000,000 characters'),
});

const mcpServer = z.object({
  ...target,
  allowedTools: z
    .array(z.string().refine((name) => /^.{1,64}$/.test(nameForModel(name)), 'must have 1 to 64 characters'))
    .min(1, 'must name a tool'),
});

const endpoint = z.object({
  ...target,
  bodyTemplate: textOf('JSON with its placeholders inside strings, such as {"q": "{prompt}"}', JSON.parse),
  answerPointer: z
    .string()
    .regex(
      /^(?!.*~(?![01]))(?:\/.*)?$/s,
      'must be a JSON Pointer, such as /choices/0/text, or empty for the whole reply',
    ),
  ...callLimits,
});

const listOf = <T>(item: z.ZodType<T>, most: number): z.ZodType<T[]> =>
  z
    .array(item)
    .max(most, `can hold at most ${most}`)
    .nullable()
    .transform((items) => items ?? []);

/** What is left out stays as it is. */
export const agentChanges = z
  .object({
    name: displayName,
    systemPrompt: optionalText,
    defaultModel: optionalText,
    stubTools: listOf(stubTool, MOST_TOOLS),
    mcpServers: listOf(mcpServer, 20),
    maxSteps: between(1, 100).nullable(),
    maxSeconds: between(0.1, 86_400).nullable(),
    endpoint: endpoint.nullable(),
  })
  .partial();

export type AgentChanges = z.output<typeof agentChanges>;

/** Refuses fields that are each sound and cannot hold together. */
export function checkAgent({ tools, endpoint: http, defaultModel, systemPrompt }: AgentSpec): void {
  if (http && (tools || defaultModel)) {
    throw badInput(
      'An agent with an `endpoint` has no model and no tools of its own. Remove one or the other.',
    );
  }
  if (http && systemPrompt && !carriesSystemPrompt(http.bodyTemplate)) {
    throw badInput(
      'The `systemPrompt` would not be sent. Put {system} or {messages} in `bodyTemplate`, or remove it.',
    );
  }
  const names = [
    ...(tools?.stubTools.map(({ name }) => name) ?? []),
    ...(tools?.mcpServers.flatMap(({ allowedTools }) => allowedTools.map(nameForModel)) ?? []),
  ];
  if (names.length > MOST_TOOLS) throw badInput(`An agent can have at most ${MOST_TOOLS} tools.`);
  const repeated = names.find((name, at) => names.indexOf(name) < at);
  if (repeated) throw badInput(`Two tools are named ${quoted(repeated)}. Rename or remove one.`);
}
