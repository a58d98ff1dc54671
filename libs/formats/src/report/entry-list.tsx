import type { ReactElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { counted } from '#core/figures';
import { formatCount } from '#core/limits';
import { rowCountOf } from '#core/plans/cells';
import { PROFILES } from '#core/scorers/transcription/profiles';
import { Entry, type EntryContext } from './entry.tsx';
import { REPORT_LIMITS, type ReportData } from './report-data.ts';

/** The markup of the worst entries, as many as there is room and time for. */
export function renderEntries({ run: { plan }, entries, pictures }: ReportData): string[] {
  const profile = plan.scorers[0]?.transcription?.profile;
  const context: EntryContext = {
    showsDataset: plan.datasets.length > 1,
    showsTrial: plan.trials > 1,
    normalise: profile ? PROFILES[profile] : null,
    pictures,
  };
  const deadline = performance.now() + 20_000;
  const rendered: string[] = [];
  let bytes = 0;
  for (const entry of entries) {
    const html = renderToStaticMarkup(<Entry entry={entry} context={context} />);
    bytes += Buffer.byteLength(html);
    if (bytes > REPORT_LIMITS.entriesBytes || performance.now() > deadline) break;
    rendered.push(html);
  }
  return rendered;
}

export function EntryList({ data, rendered }: { data: ReportData; rendered: string[] }): ReactElement {
  const { plan } = data.run;
  const leftOut = rowCountOf(plan) - rendered.length;
  return (
    <>
      {leftOut > 0 && (
        <p className="caution">
          This report holds the {formatCount(rendered.length)} worst entries and leaves out{' '}
          {counted(leftOut, 'other')}. The tables above cover them all, and the run&apos;s export has every
          answer in full.
        </p>
      )}
      {plan.scorers[0]?.transcription && (
        <p className="lead">
          Answers are shown as they were compared with the expected text: <del>missing</del> and{' '}
          <ins>added</ins> characters are marked, unless there are too many to read.
        </p>
      )}
      <div className="filters" role="search">
        <input
          id="search"
          type="search"
          aria-label="Search the entries"
          placeholder="Search prompts, answers and reasons"
        />
        <select id="candidate" aria-label="Candidate">
          <option value="">All candidates</option>
          {data.summaries.map(({ candidate }) => (
            <option key={candidate.id} value={candidate.index}>
              {candidate.label}
            </option>
          ))}
        </select>
        <select id="outcome" aria-label="Outcome">
          <option value="">Any outcome</option>
          <option value="fail unsupported">Failed</option>
          <option value="pass">Passed</option>
          <option value="error unscored answered">No score</option>
          <option value="split">Some pass, some fail</option>
        </select>
        <span id="matches" className="quiet" role="status" />
      </div>
      <div id="entry-list" dangerouslySetInnerHTML={{ __html: rendered.join('') }} />
      <button id="more" type="button" hidden>
        Show more
      </button>
    </>
  );
}
