import { quoted } from '#core/errors';
import { Refusal } from '../exit.ts';
import type { ScorerInput, ScorerKind, TranscriptionProfile } from '../generated/api.ts';
import { warn } from '../output/terminal.ts';
import type { RunOptions } from '../program/options.ts';
import { scorerKind, type SuiteScorer } from './suite-file.ts';

export function scorerInputOf({ kind, json, transcription, ...rest }: SuiteScorer): ScorerInput {
  return {
    ...rest,
    kind: kind.toUpperCase().replace('-', '_') as ScorerKind,
    json: json && { ...json, schema: json.schema && JSON.stringify(json.schema) },
    transcription: transcription && {
      profile: transcription.profile?.toUpperCase() as TranscriptionProfile | undefined,
    },
  };
}

function scorerNamed(name: string): ScorerInput {
  const kind = scorerKind.safeParse(name.toLowerCase().replace('_', '-')).data;
  if (!kind)
    throw new Refusal(`There is no scorer ${quoted(name)}. Choose from ${scorerKind.options.join(', ')}.`);
  return scorerInputOf({ kind });
}

/** The scorers once the options have had their say. Nothing where neither names any. */
export function scorersWith(options: RunOptions, own: ScorerInput[] | undefined): ScorerInput[] | undefined {
  const { judge: model, criteria, scale } = options;
  const scorers = options.scorer?.map(scorerNamed) ?? own;
  if (model === undefined && criteria === undefined && !scale) return scorers;
  if (scorers && !scorers.some(({ kind }) => kind === 'JUDGE')) {
    warn('No scorer is a judge, so --judge, --criteria and --scale are not used. `--scorer judge` adds one.');
  }
  const changes = {
    ...(model !== undefined && { model, panel: undefined }),
    ...(criteria !== undefined && { criteria }),
    ...(scale && { min: scale.from, max: scale.to }),
  };
  return (scorers ?? [scorerNamed('judge')]).map((scorer) =>
    scorer.kind === 'JUDGE' ? { ...scorer, judge: { ...scorer.judge, ...changes } } : scorer,
  );
}
