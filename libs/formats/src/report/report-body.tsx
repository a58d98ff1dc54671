import type { ReactElement } from 'react';
import { moment } from '#core/figures';
import { EntryList } from './entry-list.tsx';
import { Method, Overview } from './overview.tsx';
import { Chart, Section } from './parts.tsx';
import type { ReportData, TrendPoint } from './report-data.ts';
import { Leaderboard, Pairs, Segments } from './tables.tsx';

function Trend({ trend }: { trend: TrendPoint[] }): ReactElement {
  return (
    <Section
      id="trend"
      title="Trend"
      lead="Whole runs of this evaluation, up to this one. A diamond marks a run after a change."
    >
      <Chart id="trend-chart" title="Mean score of each run" />
      <ul className="changes">
        {trend.map(
          ({ at, changes }, index) =>
            changes.length > 0 && (
              <li key={index}>
                <span className="quiet">{moment(at)}</span> {changes.join(' ')}
              </li>
            ),
        )}
      </ul>
    </Section>
  );
}

/** `entries` is the markup of the entries that fit. */
export function ReportBody({ data, entries }: { data: ReportData; entries: string[] }): ReactElement {
  const { summaries, segments, trend } = data;
  const several = summaries.length > 1;
  const unpriced = summaries.filter(({ costUsd }) => costUsd === null).length;
  return (
    <main>
      <Overview data={data} />
      <Section
        id="leaderboard"
        title="Leaderboard"
        lead="Mean scores from 0 to 1, with 95% intervals. Trials are averaged within each entry first."
      >
        <Leaderboard data={data} />
      </Section>
      {several && (
        <Section
          id="trade-offs"
          title="Cost and speed"
          lead={`Higher and further left is better.${unpriced > 0 ? ' A candidate with no price is left out of costs.' : ''}`}
        >
          <div className="side-by-side">
            {unpriced < summaries.length && (
              <Chart id="cost-chart" title="Score against the cost of its answers" />
            )}
            <Chart id="latency-chart" title="Score against median latency" />
          </div>
        </Section>
      )}
      {several && (
        <Section
          id="pairs"
          title="Is it really better?"
          lead="Each pair on the same entries. p is corrected for the number of pairs."
        >
          <Pairs data={data} />
        </Section>
      )}
      {segments.length > 0 && (
        <Section
          id="segments"
          title="Segments"
          lead="Mean scores by the values of a column, with intervals and the results counted."
        >
          {segments.map((group, at) => (
            <Segments key={at} {...group} ranked={summaries} />
          ))}
        </Section>
      )}
      {entries.length > 0 && (
        <Section
          id="heat-map"
          title="Where they go wrong"
          lead="Each column is one of the entries below, worst first. Red is 0, green is 1, and grey has no score."
        >
          <Chart
            id="heat-chart"
            title="Score of each candidate on each entry. Click a cell to open its entry."
          />
        </Section>
      )}
      {trend.length > 1 && <Trend trend={trend} />}
      {!data.run.superseded && (
        <Section id="entries" title="Entries, worst first">
          <EntryList data={data} rendered={entries} />
        </Section>
      )}
      <Section id="method" title="What was run">
        <Method data={data} />
      </Section>
      <footer>Made by Assay.</footer>
    </main>
  );
}
