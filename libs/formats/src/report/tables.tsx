import type { ReactElement } from 'react';
import { type Comparison, reversed } from '#core/comparisons/comparison';
import { between, counted, dollars, duration, percent, score, signed } from '#core/figures';
import { formatCount } from '#core/limits';
import { hasEnoughResults, type Segment, type Summary } from '#core/summaries/summary';
import { colourOf, Figure, heatOf, IntervalBar, Name, Table } from './parts.tsx';
import { REPORT_LIMITS, type ReportData } from './report-data.ts';

const METRICS: Record<string, string> = { cer: 'CER', wer: 'WER', indicatorRecall: 'Indicators' };

const pValue = (p: number | null): string => (p !== null && p < 0.001 ? '< 0.001' : score(p));

const metricOf = ({ scorers }: Summary, wanted: string): number | null =>
  scorers[0]?.metrics.find(({ name }) => name === wanted)?.value ?? null;

function setbacksOf({ statusCounts: { error, unscored, unsupported } }: Summary): string {
  const parts = [
    error && counted(error, 'error'),
    unscored && `${formatCount(unscored)} unscored`,
    unsupported && `${formatCount(unsupported)} unsupported`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function Leaderboard({ data: { summaries, recommendation } }: { data: ReportData }): ReactElement {
  const tagOf = (summary: Summary): string | false => {
    const { id } = summary.candidate;
    if (!hasEnoughResults(summary)) return 'too few results';
    if (summaries.length > 1 && id === recommendation.best?.id) return 'best';
    return (
      id === recommendation.cheapest?.id &&
      id !== recommendation.leader?.id &&
      `within ${recommendation.margin}, cheaper`
    );
  };
  const others = summaries[0]?.scorers.slice(1).map(({ scorer }) => scorer) ?? [];
  const metrics = Object.entries(METRICS).filter(([name]) =>
    summaries.some((summary) => metricOf(summary, name) !== null),
  );
  const axis = (
    <span className="axis" aria-hidden>
      <span>0</span>
      <span>0.5</span>
      <span>1</span>
    </span>
  );
  return (
    <Table
      label="Leaderboard"
      head={[
        'Candidate',
        'Score',
        axis,
        'Pass rate',
        ...metrics.map(([, title]) => title),
        ...others,
        'Counted',
        'Answers cost',
        'Latency',
      ]}
    >
      {summaries.map((summary) => (
        <tr key={summary.candidate.id}>
          <th scope="row">
            <Name candidate={summary.candidate} />{' '}
            {tagOf(summary) && <span className="tag">{tagOf(summary)}</span>}
          </th>
          <Figure value={score(summary.meanScore)} below={between(summary.meanScoreInterval)} />
          <IntervalBar
            value={summary.meanScore}
            interval={summary.meanScoreInterval}
            scale={{ low: 0, high: 1 }}
            colour={colourOf(summary.candidate.index)}
          />
          <Figure value={percent(summary.passRate)} below={between(summary.passRateInterval, percent)} />
          {metrics.map(([name]) => (
            <Figure
              key={name}
              value={percent(metricOf(summary, name))}
              below={`of ${formatCount(summary.statusCounts.scored)}`}
            />
          ))}
          {summary.scorers.slice(1).map((other) => (
            <Figure
              key={other.scorer}
              value={score(other.meanScore)}
              below={`of ${formatCount(other.counted)}`}
            />
          ))}
          <Figure
            value={`${formatCount(summary.counted)} of ${formatCount(summary.total)}`}
            below={setbacksOf(summary)}
          />
          <Figure value={dollars(summary.costUsd)} />
          <Figure value={duration(summary.latencyP50Ms)} below={`p95 ${duration(summary.latencyP95Ms)}`} />
        </tr>
      ))}
    </Table>
  );
}

export function Pairs({ data: { comparisons, summaries } }: { data: ReportData }): ReactElement {
  const ranks = new Map(summaries.map(({ candidate }, rank) => [candidate.id, rank]));
  const rank = ({ id }: Comparison['a']): number => ranks.get(id) ?? 0;
  const pairs = comparisons
    .map((pair) => (rank(pair.b) < rank(pair.a) ? pair : reversed(pair)))
    .toSorted((x, y) => rank(x.b) - rank(y.b) || rank(x.a) - rank(y.a))
    .slice(0, REPORT_LIMITS.pairs);
  const leftOut = (summaries.length * (summaries.length - 1)) / 2 - pairs.length;
  const short = new Set(
    summaries.flatMap((summary) => (hasEnoughResults(summary) ? [] : summary.candidate.id)),
  );
  const verdictOn = ({ a, b, significant, difference }: Comparison): ReactElement => {
    if (short.has(a.id) || short.has(b.id)) return <span className="quiet">too few results</span>;
    if (!significant) return <span className="quiet">cannot tell</span>;
    return <span className="tag">{(difference ?? 0) > 0 ? 'better' : 'worse'}</span>;
  };
  const reach = Math.max(
    0.05,
    ...pairs.flatMap(({ interval }) => (interval ? [-interval.low, interval.high] : [])),
  );
  return (
    <>
      <Table label="Pairs" head={['Candidate', 'Verdict', 'Difference', '', 'p', 'Won, tied, lost']}>
        {pairs.map((pair) => (
          <tr key={`${pair.a.id} ${pair.b.id}`}>
            <th scope="row">
              <Name candidate={pair.b} />
              <small>
                against <bdi>{pair.a.label}</bdi>
              </small>
            </th>
            <td>{verdictOn(pair)}</td>
            <Figure value={signed(pair.difference)} below={between(pair.interval, signed)} />
            <IntervalBar
              value={pair.difference}
              interval={pair.interval}
              scale={{ low: -reach, high: reach }}
              colour={colourOf(pair.b.index)}
            />
            <Figure value={pValue(pair.pValue)} />
            <Figure
              value={[pair.wins, pair.ties, pair.losses].map(formatCount).join(' · ')}
              below={`of ${formatCount(pair.pairedEntries)}`}
            />
          </tr>
        ))}
      </Table>
      {leftOut > 0 && (
        <p className="quiet">Left out: {counted(leftOut, 'pair')} of lower-ranked candidates.</p>
      )}
    </>
  );
}

export function Segments(props: { column: string; segments: Segment[]; ranked: Summary[] }): ReactElement {
  const candidates = props.ranked.slice(0, 20).map(({ candidate }) => candidate);
  const head = [
    props.column,
    'Entries',
    ...candidates.map((candidate) => <Name key={candidate.id} candidate={candidate} />),
  ];
  return (
    <Table label={`Scores by ${props.column}`} head={head}>
      {props.segments.map(({ value, entryCount, summaries }) => (
        <tr key={value}>
          <th scope="row" dir="auto">
            {value.slice(0, 200) || <span className="quiet">(empty)</span>}
          </th>
          <Figure value={formatCount(entryCount)} />
          {candidates.map(({ id }) => {
            const summary = summaries.find(({ candidate }) => candidate.id === id);
            const { meanScore = null, meanScoreInterval = null } = summary ?? {};
            return (
              <td key={id}>
                <span className={heatOf(meanScore)}>{score(meanScore)}</span>
                <small>{`${between(meanScoreInterval)} (${formatCount(summary?.counted ?? 0)})`}</small>
              </td>
            );
          })}
        </tr>
      ))}
    </Table>
  );
}
