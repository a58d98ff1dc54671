import { quoted } from '#core/errors';
import { Refusal } from '../exit.ts';
import { type EvaluationFieldsFragment, EvaluationsDocument } from '../generated/api.ts';
import type { Api } from './client.ts';
import { nodesOf } from './pages.ts';

/** Newest first. */
export function allEvaluations(api: Api): Promise<EvaluationFieldsFragment[]> {
  return Array.fromAsync(
    nodesOf(async (after) => (await api.ask(EvaluationsDocument, { after })).evaluations),
  );
}

/** The item with this id or name. Names need not be unique, and a shared one is refused. */
export function named<Item extends { id: string; name: string }>(
  items: Item[],
  kind: string,
  wanted: string,
): Item | undefined {
  const matches = items.filter(({ id, name }) => id === wanted || name === wanted);
  if (matches.length <= 1) return matches[0];
  const ids = matches.map(({ id }) => id).join(', ');
  throw new Refusal(`More than one ${kind} is called ${quoted(wanted)}. Give its id: ${ids}.`);
}
