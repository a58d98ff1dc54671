import { diffChars } from 'diff';
import type { ReactElement, ReactNode } from 'react';
import { score } from '#core/figures';
import type { Score } from '#core/scorers/scorer';
import { meanOfKnown } from '#core/statistics/moments';
import { heatOf, Name } from './parts.tsx';
import { isClipped, type Pictures, type ReportEntry, type ReportResult } from './report-data.ts';

/** Past this many changed characters a diff is slow to find and useless to read. */
const MOST_EDITS = 1500;

export interface EntryContext {
  showsDataset: boolean;
  showsTrial: boolean;
  /** For transcriptions: what the scorer does to both texts before comparing them. */
  normalise: ((text: string) => string) | null;
  pictures: Record<string, Pictures>;
}

function Text({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="field">
      <h4>{label}</h4>
      <div className="text" dir="auto">
        {children}
      </div>
    </div>
  );
}

function diffOf(expected: string, answer: string): ReactNode[] | undefined {
  return diffChars(expected, answer, { maxEditLength: MOST_EDITS })?.map(({ value, added, removed }, at) => {
    if (added) return <ins key={at}>{value}</ins>;
    return removed ? <del key={at}>{value}</del> : value;
  });
}

function Reason({ verdict: { scorer, value, reason, votes } }: { verdict: Score }): ReactElement {
  return (
    <div className="reason" dir="auto">
      <b>
        {scorer} {score(value)}
      </b>{' '}
      {reason}
      {votes && <small>{votes.map((vote) => `${vote.model} ${score(vote.value)}`).join(' · ')}</small>}
    </div>
  );
}

function Answer(props: {
  result: ReportResult;
  expected: string | null;
  context: EntryContext;
}): ReactElement {
  const { result, expected, context } = props;
  const { answer, status } = result;
  const { normalise } = context;
  const comparable = normalise && answer !== null && expected && !isClipped(answer) && !isClipped(expected);
  const diff = comparable ? diffOf(normalise(expected), normalise(answer)) : undefined;
  const outcome = status === 'SCORED' ? (result.passed ? 'pass' : 'fail') : status.toLowerCase();
  return (
    <article data-candidate={result.candidate.index} data-outcome={outcome}>
      <h4>
        <Name candidate={result.candidate} />
        <span className="quiet">
          {[...(context.showsTrial ? [`trial ${result.trial}`] : []), ...result.marks].join(' · ')}
        </span>
        <span className={heatOf(result.score)}>
          {result.score !== null && score(result.score)} {outcome}
        </span>
      </h4>
      {result.calls.map((call, at) => (
        <div key={at} className="text call">
          {call}
        </div>
      ))}
      {answer !== null && (
        <div className="text" dir="auto">
          {diff ?? (answer || <span className="quiet">(empty)</span>)}
        </div>
      )}
      {result.scores.map((verdict) => (
        <Reason key={verdict.scorer} verdict={verdict} />
      ))}
      {result.scores.length === 0 && result.error && <div className="reason">{result.error}</div>}
    </article>
  );
}

/** Each picture's bytes are in the page once. entries.js gives them to these images when an entry opens. */
function Documents({
  entry,
  pictures,
}: {
  entry: ReportEntry;
  pictures: EntryContext['pictures'];
}): ReactElement {
  return (
    <div className="documents">
      {entry.attachments.map(({ name, sha256 }, at) => {
        const { urls = [], pages = 0 } = pictures[sha256] ?? {};
        return (
          <figure key={at}>
            <figcaption>
              <bdi>{name}</bdi>
              {urls.length === 0
                ? ' (not shown)'
                : urls.length < pages && ` (${urls.length} of ${pages} pages)`}
            </figcaption>
            {urls.map((_, page) => (
              <img key={page} data-document={sha256} data-page={page} alt={`Page ${page + 1} of ${name}`} />
            ))}
          </figure>
        );
      })}
    </div>
  );
}

export function Entry({ entry, context }: { entry: ReportEntry; context: EntryContext }): ReactElement {
  const byCandidate = [...Map.groupBy(entry.results, ({ candidate }) => candidate.id).values()];
  const mean = meanOfKnown(byCandidate.map((trials) => meanOfKnown(trials.map((result) => result.score))));
  const hasDocuments = entry.attachments.length > 0;
  return (
    <details className="entry">
      <summary>
        <span className={heatOf(mean)}>{score(mean)}</span>
        <span className="quiet">
          {context.showsDataset && <bdi>{entry.dataset} </bdi>}#{entry.position}
        </span>
        <bdi className="gist">
          {[...entry.attachments.map(({ name }) => name), entry.prompt].join(' · ').slice(0, 200)}
        </bdi>
      </summary>
      <div className={hasDocuments ? 'inside beside' : 'inside'}>
        {hasDocuments && <Documents entry={entry} pictures={context.pictures} />}
        <div>
          {entry.turns.map(({ role, content }, at) => (
            <Text key={at} label={`Earlier, ${role}`}>
              {content}
            </Text>
          ))}
          <Text label="Prompt">{entry.prompt}</Text>
          {entry.expected !== null && <Text label="Expected">{entry.expected}</Text>}
          {entry.results.map((result, at) => (
            <Answer key={at} result={result} expected={entry.expected} context={context} />
          ))}
        </div>
      </div>
    </details>
  );
}
