import { z } from 'zod';
import type { Turn } from '#core/datasets/dataset';
import { badRow } from './table.ts';

const ROLES = { system: 'system', developer: 'system', user: 'user', assistant: 'assistant' } as const;

const textParts = z
  .array(z.object({ type: z.enum(['text', 'input_text', 'output_text']), text: z.string() }))
  .transform((parts) => parts.map(({ text }) => text).join('\n'));

const messages = z.array(
  z.object(
    {
      role: z
        .string('needs a role')
        .toLowerCase()
        .pipe(
          z.enum(
            ['system', 'developer', 'user', 'assistant'],
            'must have the role system, user or assistant',
          ),
        )
        .transform((role) => ROLES[role]),
      tool_calls: z.array(z.unknown()).max(0, 'calls a tool, and turns hold only text').nullish(),
      content: z.union([z.string(), textParts], 'must have text as its content'),
    },
    'must have a role and a content',
  ),
  'must be a list',
);

export function parseJson(json: string, row: number): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw badRow(row, `it is not valid JSON (${(error as Error).message.replace(/ \(line .*/, '')})`);
  }
}

/** Reads a JSON list of `{ role, content }`. */
export function readTurns(json: string, row: number): Turn[] {
  const parsed = messages.safeParse(parseJson(json, row));
  if (parsed.success) return parsed.data.map(({ role, content }) => ({ role, content }));
  const { path: [index] = [], message } = parsed.error.issues[0] ?? {};
  throw badRow(
    row,
    `${index === undefined ? 'its conversation' : `message ${Number(index) + 1}`} ${message}`,
  );
}

export interface Conversation {
  turns: Turn[];
  prompt: string;
  expected: string | undefined;
}

/** A last assistant message is the expected answer, and the user's message before it is the prompt. */
export function readConversation(json: string, row: number): Conversation {
  const turns = readTurns(json, row);
  const expected = turns.at(-1)?.role === 'assistant' ? turns.pop()?.content : undefined;
  const asked = turns.pop();
  if (asked?.role !== 'user') {
    throw badRow(
      row,
      "its messages must end with the user's, or with the user's and then the expected answer",
    );
  }
  return { turns, prompt: asked.content, expected };
}
