import { quoted } from '#core/errors';
import type { Api } from '../api/client.ts';
import { Refusal } from '../exit.ts';
import { LatestRunDocument, ProgressDocument, type ProgressFieldsFragment } from '../generated/api.ts';

export function existing<Run>(run: Run | null, id: string): Run {
  if (run === null) throw new Refusal(`There is no run ${quoted(id)}. \`assay runs\` lists them.`);
  return run;
}

/** The run with this id, or the newest for `latest`. */
export async function lookUpRun(api: Api, id: string): Promise<ProgressFieldsFragment | null> {
  if (id !== 'latest') return (await api.ask(ProgressDocument, { id })).run;
  const [latest] = (await api.ask(LatestRunDocument, {})).runs.nodes;
  if (!latest) throw new Refusal('There are no runs yet. `assay run --help` shows how to start one.');
  return latest;
}

export async function findRun(api: Api, id = 'latest'): Promise<ProgressFieldsFragment> {
  return existing(await lookUpRun(api, id), id);
}
