import { meanOf, moment } from './figures.ts';
import type { ReportData } from './report-data.ts';

/** What libs/formats/report/report.js draws and shows. `shown` entries are in the page. */
export function chartDataOf({ summaries, entries, trend, pictures }: ReportData, shown: number): object {
  const labels = new Set(
    [...summaries, ...trend.flatMap((point) => point.summaries)].map(({ candidate }) => candidate.label),
  );
  return {
    candidates: summaries.map(({ candidate, meanScore, meanScoreInterval, costUsd, latencyP50Ms }) => ({
      label: candidate.label,
      index: candidate.index,
      score: meanScore,
      interval: meanScoreInterval,
      cost: costUsd,
      latency: latencyP50Ms,
    })),
    heat: entries.slice(0, shown).map(({ position, results }) => {
      const byCandidate = Map.groupBy(results, ({ candidate }) => candidate.id);
      const scores = summaries.map(({ candidate }) =>
        meanOf(byCandidate.get(candidate.id)?.map(({ score }) => score) ?? []),
      );
      return { position, scores };
    }),
    trend: {
      runs: trend.map(({ at, changes }) => ({ at: moment(at), changes })),
      lines: [...labels].map((label) => ({
        label,
        scores: trend.map(
          (point) => point.summaries.find(({ candidate }) => candidate.label === label)?.meanScore ?? null,
        ),
      })),
    },
    pictures,
  };
}
