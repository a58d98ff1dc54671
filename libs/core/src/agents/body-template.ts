import { type CellReader, cellReader, type DatasetShape, type EntryContent } from '../datasets/dataset.ts';
import { CallError } from '../models/call-error.ts';
import { columnsIn, fillTemplate } from '../templates/template.ts';

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/gs;

/** What a body may name beside columns. `{prompt}` is always the filled prompt; a column wins over the others. */
export const BODY_NAMES = ['prompt', 'system', 'messages'];

/** The strings of a body template, which are all that takes placeholders, as one ordinary template. */
export function bodyText(bodyTemplate: string): string {
  return (bodyTemplate.match(JSON_STRING) ?? []).map((literal) => JSON.parse(literal) as string).join('\n');
}

export function carriesSystemPrompt(bodyTemplate: string): boolean {
  return columnsIn(bodyText(bodyTemplate), ['system', 'messages']).length > 0;
}

/** An HTTP agent that is sent only part of an entry would be scored on a question that it was never asked. */
function requireWhole(used: string[], entry: EntryContent): void {
  if (entry.attachmentIds.length > 0)
    throw new CallError('unsupported', 'An HTTP agent cannot take attachments.');
  const left = entry.turns.filter(({ role }) => role !== 'system' || !used.includes('system'));
  if (left.length === 0 || used.includes('messages')) return;
  throw new CallError(
    'unsupported',
    'This entry has earlier turns, and the body template has no "{messages}".',
  );
}

/** The JSON to send. A string that is just `{messages}` becomes the list itself; the rest stays as it was written. */
export function fillBody(
  bodyTemplate: string,
  { system, prompt }: { system: string | null; prompt: string },
  shape: DatasetShape,
  entry: EntryContent,
): string {
  const messages = JSON.stringify([
    ...(system === null ? [] : [{ role: 'system', content: system }]),
    ...entry.turns.filter(({ role }) => role !== 'system'),
    { role: 'user', content: prompt },
  ]);
  const own = new Map(Object.entries({ system: system ?? '', messages }));
  for (const column of shape.columns) own.delete(column);
  own.set('prompt', prompt);
  requireWhole(columnsIn(bodyText(bodyTemplate), [...own.keys()]), entry);

  const names = [...own.keys(), ...shape.columns];
  const read: CellReader = (name) => own.get(name) ?? cellReader(shape, entry)(name);
  return bodyTemplate.replace(JSON_STRING, (literal) => {
    const text = JSON.parse(literal) as string;
    return text === '{messages}' && own.has('messages')
      ? messages
      : JSON.stringify(fillTemplate(text, names, read));
  });
}
