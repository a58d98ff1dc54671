import { moment } from '#core/figures';
import { meanOfKnown } from '#core/statistics/moments';
import { hasEnoughResults, type Summary } from '#core/summaries/summary';
import type { ReportData } from './report-data.ts';

/** A mean on too few results is not drawn: errors would make its candidate look cheap, or better than it is. */
function plottedScore(summary: Summary | undefined): number | null {
  return summary && hasEnoughResults(summary) ? summary.meanScore : null;
}

/** What the scripts in libs/formats/report draw and show. `shown` entries are in the page. */
export function chartDataOf({ summaries, entries, trend, pictures }: ReportData, shown: number): object {
  const labels = new Set(
    [...summaries, ...trend.flatMap((point) => point.summaries)].map(({ candidate }) => candidate.label),
  );
  return {
    candidates: summaries.map((summary) => ({
      label: summary.candidate.label,
      index: summary.candidate.index,
      score: plottedScore(summary),
      interval: summary.meanScoreInterval,
      cost: summary.costUsd,
      latency: summary.latencyP50Ms,
    })),
    heat: entries.slice(0, shown).map(({ position, results }) => {
      const byCandidate = Map.groupBy(results, ({ candidate }) => candidate.id);
      const scores = summaries.map(({ candidate }) =>
        meanOfKnown(byCandidate.get(candidate.id)?.map(({ score }) => score) ?? []),
      );
      return { position, scores };
    }),
    trend: {
      runs: trend.map(({ at, changes }) => ({ at: moment(at), changes })),
      lines: [...labels].map((label) => ({
        label,
        scores: trend.map((point) =>
          plottedScore(point.summaries.find(({ candidate }) => candidate.label === label)),
        ),
      })),
    },
    pictures,
  };
}
