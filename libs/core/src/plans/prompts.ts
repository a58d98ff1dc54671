import { carriesSystemPrompt } from '../agents/body-template.ts';
import { cellReader, type DatasetShape, type EntryContent } from '../datasets/dataset.ts';
import { type Message, type ModelRequest, type Part, userText } from '../models/messages.ts';
import { fillTemplate } from '../templates/template.ts';
import type { PlanCandidate, RunPlan } from './run-plan.ts';

/** The prompt for an entry: the template filled from it, else its own prompt cell. */
export function promptFor(template: string | null, shape: DatasetShape, entry: EntryContent): string {
  const cell = cellReader(shape, entry);
  return template === null ? cell(shape.promptColumn ?? '') : fillTemplate(template, shape.columns, cell);
}

/** The agent's system prompt, then the evaluation's, filled from the entry; then the entry's own system turns. */
export function systemPromptFor(
  plan: Pick<RunPlan, 'systemPrompt'>,
  candidate: Pick<PlanCandidate, 'agent'>,
  shape: DatasetShape,
  entry: EntryContent,
): string | null {
  const endpoint = candidate.agent?.endpoint;
  if (endpoint && !carriesSystemPrompt(endpoint.bodyTemplate)) return null;
  const filled = [candidate.agent?.systemPrompt, plan.systemPrompt]
    .filter((template) => typeof template === 'string')
    .map((template) => fillTemplate(template, shape.columns, cellReader(shape, entry)));
  for (const { role, content } of entry.turns) if (role === 'system') filled.push(content);
  return filled.length > 0 ? filled.join('\n\n') : null;
}

/** What a candidate is asked, without files or tools: the system prompt, the earlier turns, and the prompt. */
export function requestFor(
  plan: Pick<RunPlan, 'systemPrompt' | 'promptTemplate'>,
  candidate: PlanCandidate,
  shape: DatasetShape,
  entry: EntryContent,
): ModelRequest {
  const messages = entry.turns
    .filter(({ role }) => role !== 'system')
    .map(({ role, content }): Message =>
      role === 'user' ? userText(content) : { role: 'assistant', text: content },
    );
  messages.push(userText(promptFor(plan.promptTemplate, shape, entry)));
  return { system: systemPromptFor(plan, candidate, shape, entry), messages };
}

/** The request with files before the text of its last message. Some providers refuse an empty text beside them. */
export function withFiles(request: ModelRequest, files: Part[]): ModelRequest {
  const last = request.messages.at(-1);
  if (files.length === 0 || last?.role !== 'user') return request;
  const said = last.parts.filter((part) => part.type !== 'text' || part.text.trim() !== '');
  return { ...request, messages: request.messages.with(-1, { role: 'user', parts: [...files, ...said] }) };
}
