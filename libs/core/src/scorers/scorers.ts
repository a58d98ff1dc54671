import { requireColumn } from '../datasets/columns.ts';
import type { NamedShape } from '../datasets/dataset.ts';
import { badInput, quoted, quotedList } from '../errors.ts';
import { passes } from '../summaries/summary.ts';
import { json } from './json/json.ts';
import { judge, judgesOf } from './judge/judge.ts';
import { contains, exact } from './match.ts';
import { number } from './number/number.ts';
import { regex } from './regex.ts';
import {
  noVerdict,
  type Score,
  type Scorer,
  type ScorerKind,
  type ScorerSpec,
  type ScoringCase,
  type ScoringServices,
  type Verdict,
} from './scorer.ts';
import { toolCalls } from './tool-calls/tool-calls.ts';
import { transcription } from './transcription/transcription.ts';

export const SCORERS: Record<ScorerKind, Scorer> = {
  JUDGE: judge,
  EXACT: exact,
  CONTAINS: contains,
  REGEX: regex,
  NUMBER: number,
  JSON: json,
  TRANSCRIPTION: transcription,
  TOOL_CALLS: toolCalls,
};

function referenceColumnOf(spec: ScorerSpec, dataset: NamedShape): string | null {
  return spec.referenceColumn ?? dataset.expectedColumn;
}

/** The columns that a scorer compares answers with, which no candidate may see. */
export function referenceColumnsOf(spec: ScorerSpec, dataset: NamedShape): string[] {
  const column = referenceColumnOf(spec, dataset);
  return column !== null && SCORERS[spec.kind].usesReference(spec, dataset) ? [column] : [];
}

/** The models that a scorer calls. */
export function modelsOf(spec: ScorerSpec): string[] {
  return spec.judge ? judgesOf(spec.judge) : [];
}

export function checkScorer(spec: ScorerSpec, dataset: NamedShape): void {
  const scorer = SCORERS[spec.kind];
  if (spec.referenceColumn !== null) requireColumn(dataset, spec.referenceColumn);
  if (scorer.usesReference(spec, dataset) && referenceColumnOf(spec, dataset) === null) {
    throw badInput(
      `The scorer ${quoted(spec.name)} needs an expected answer, and ${quoted(dataset.name)} has no expected column. ` +
        `Name one of its columns as \`expectedColumn\` or as the scorer's \`referenceColumn\`: ${quotedList(dataset.columns)}.`,
    );
  }
  scorer.check?.(spec, dataset);
}

function verdictOn(
  spec: ScorerSpec,
  scoringCase: ScoringCase,
  services: ScoringServices,
): Verdict | Promise<Verdict> {
  const scorer = SCORERS[spec.kind];
  if ((spec.version ?? scorer.version) !== scorer.version) {
    return noVerdict(
      `The rules of ${spec.kind} changed in an upgrade after this run started. Rescore the run.`,
    );
  }
  const column = referenceColumnOf(spec, scoringCase.dataset) ?? '';
  const reference = scoringCase.cell(column);
  if (reference.trim() === '' && scorer.usesReference(spec, scoringCase.dataset)) {
    return noVerdict(
      `This entry's ${quoted(column)} is empty, so there is nothing to compare the answer with.`,
    );
  }
  return scorer.score(spec, { ...scoringCase, reference }, services);
}

export async function scoreAnswer(
  spec: ScorerSpec,
  scoringCase: ScoringCase,
  services: ScoringServices,
): Promise<Score> {
  const verdict = await verdictOn(spec, scoringCase, services);
  const passed = verdict.value === null ? null : passes(spec, verdict.value);
  return { scorer: spec.name, ...verdict, passed };
}
