import type { ReactElement, ReactNode } from 'react';
import { quoted } from '#core/errors';
import { counted, dollars, moment } from '#core/figures';
import { formatCount } from '#core/limits';
import { rowCountOf } from '#core/plans/cells';
import { modelsOf } from '#core/scorers/scorers';
import { colourOf } from './parts.tsx';
import type { ReportData } from './report-data.ts';

/** Below this, even winning every entry is barely significant. */
const FEW_ENTRIES = 20;

const QUOTED_NAME = String.raw`"(?:[^"\\]|\\.)*"`;
/** A full stop inside a quoted name does not end a sentence. */
const FIRST_SENTENCE = new RegExp(String.raw`^(?:${QUOTED_NAME}|[^"])*?\.(?= |$)`);

function cautionsOf({ run }: ReportData): string[] {
  const entries = rowCountOf(run.plan);
  const all = run.plan.datasets.reduce((sum, dataset) => sum + dataset.entryCount, 0);
  return [
    run.status !== 'COMPLETED' &&
      `This run is ${run.status.toLowerCase()}, so its figures are not final. ${run.statusReason ?? ''}`,
    run.superseded &&
      'An upgrade has replaced the entries that this run used. Its scores stand, and its answers are withdrawn.',
    entries < all && `It ran on ${formatCount(entries)} of ${counted(all, 'entry', 'entries')}.`,
    entries < FEW_ENTRIES && `So few entries (${entries}) can barely rank candidates: expect wide intervals.`,
    ...run.plan.notes,
  ].filter((caution) => typeof caution === 'string');
}

/** A sentence with its quoted candidates set as names. */
function withNames(sentence: string, { summaries }: ReportData): ReactNode[] {
  const named = new Map(summaries.map(({ candidate }) => [quoted(candidate.label), candidate]));
  return sentence.split(new RegExp(`(${QUOTED_NAME})`)).map((piece, at) => {
    const candidate = named.get(piece);
    return candidate ? (
      <bdi key={at} className={colourOf(candidate.index)}>
        {JSON.parse(piece) as string}
      </bdi>
    ) : (
      piece
    );
  });
}

/** The answer in a sentence, and what it rests on. */
export function Overview({ data }: { data: ReportData }): ReactElement {
  const { run, recommendation, gate } = data;
  const { plan } = run;
  const headline = FIRST_SENTENCE.exec(recommendation.summary)?.[0] ?? recommendation.summary;
  const facts = {
    Entries: formatCount(rowCountOf(plan)),
    Candidates: plan.candidates.length,
    Trials: plan.trials,
    Results: formatCount(run.total),
    Cost: run.costUsd === null ? 'not priced' : dollars(run.costUsd),
  };
  return (
    <header>
      <p className="eyebrow">
        <bdi>{plan.evaluationName}</bdi> · {moment(run.createdAt)}
      </p>
      <h1>{withNames(headline, data)}</h1>
      <p className="rest">{withNames(recommendation.summary.slice(headline.length), data)}</p>
      {gate && (
        <p className={`gate ${gate.verdict.toLowerCase()}`}>
          <strong>Against the baseline: {gate.verdict}.</strong> {gate.reason}
        </p>
      )}
      {cautionsOf(data).map((caution) => (
        <p key={caution} className="caution">
          {caution}
        </p>
      ))}
      <dl className="facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}

export function Method({ data: { run } }: { data: ReportData }): ReactElement {
  const { datasets, scorers, promptTemplate, systemPrompt } = run.plan;
  const rows = {
    Datasets: datasets.map(({ name, version }) => `${name}, version ${version}`).join('\n'),
    Template: promptTemplate,
    'System prompt': systemPrompt,
    Scorers: scorers
      .map((spec) =>
        [spec.name, ...modelsOf(spec), `passes from ${Number(spec.passAt.toFixed(3))}`].join(', '),
      )
      .join('\n'),
    Criteria: scorers.flatMap(({ judge }) => judge?.criteria ?? []).join('\n\n'),
    Run: run.id,
  };
  return (
    <dl className="method">
      {Object.entries(rows).map(([name, text]) =>
        text ? (
          <div key={name}>
            <dt>{name}</dt>
            <dd dir="auto">{text.length > 2000 ? `${text.slice(0, 2000)}…` : text}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}
