import { counted, dollars, duration, whole } from '#core/figures';
import type { Api } from '../api/client.ts';
import {
  FirstErrorDocument,
  OutcomeDocument,
  type OutcomeFieldsFragment,
  SegmentsDocument,
  type SummaryFieldsFragment,
} from '../generated/api.ts';
import { shortened } from '../output/text.ts';
import { existing } from './find-run.ts';

export interface Segments {
  column: string;
  values: { value: string; summaries: SummaryFieldsFragment[] }[];
}

const TROUBLES = {
  ERROR: 'got no answer',
  UNSCORED: 'got no verdict',
  UNSUPPORTED: 'could not be taken, and scored 0',
};

/** A candidate's results of one status other than SCORED, and the first one's reason. */
interface Trouble {
  candidate: string;
  status: keyof typeof TROUBLES;
  count: number;
  example: string | null;
}

/** All that is shown of a run that has stopped. */
export interface Outcome {
  run: Omit<OutcomeFieldsFragment, 'recommendation'>;
  /** Only for a completed run that had a choice to make. */
  recommendation: string | null;
  segments: Segments[];
  troubles: Trouble[];
}

async function troublesOf(
  api: Api,
  id: string,
  { candidate, statusCounts }: SummaryFieldsFragment,
): Promise<Trouble[]> {
  const counts = {
    ERROR: statusCounts.error,
    UNSCORED: statusCounts.unscored,
    UNSUPPORTED: statusCounts.unsupported,
  };
  const statuses = (Object.keys(counts) as Trouble['status'][]).filter((status) => counts[status] > 0);
  return Promise.all(
    statuses.map(async (status) => {
      const { run } = await api.ask(FirstErrorDocument, { id, candidateId: candidate.id, status });
      const example = existing(run, id).results.nodes[0]?.error ?? null;
      return { candidate: candidate.label, status, count: counts[status], example };
    }),
  );
}

export async function readOutcome(api: Api, id: string, columns: string[] = []): Promise<Outcome> {
  const { recommendation, ...run } = existing((await api.ask(OutcomeDocument, { id })).run, id);
  const outcome: Outcome = {
    run,
    recommendation: run.status === 'COMPLETED' && run.summaries.length > 1 ? recommendation.summary : null,
    segments: [],
    troubles: [],
  };
  for (const column of columns) {
    const values = existing((await api.ask(SegmentsDocument, { id, column })).run, id).segments;
    outcome.segments.push({ column, values });
  }
  for (const summary of run.summaries) outcome.troubles.push(...(await troublesOf(api, id, summary)));
  return outcome;
}

export const nameOf = (run: { evaluation: { name: string } | null }): string =>
  run.evaluation?.name ?? 'Deleted evaluation';

export function headlineOf({ run }: Outcome): string {
  const { status, done, total, startedAt, finishedAt, costUsd } = run;
  const size =
    status === 'COMPLETED'
      ? counted(total, 'result')
      : `${status.toLowerCase()} at ${whole(done)} of ${counted(total, 'result')}`;
  const time =
    startedAt && finishedAt ? ` in ${duration(Date.parse(finishedAt) - Date.parse(startedAt))}` : '';
  return `${nameOf(run)}: ${size}${time}${costUsd ? `, for ${dollars(costUsd)}` : ''}`;
}

/** What a reader should know before trusting the scores. */
export function remarksOn({ run, troubles }: Outcome): string[] {
  return [
    ...run.notes,
    ...troubles.map(
      ({ candidate, status, count, example }) =>
        `${candidate}: ${counted(count, 'result')} ${TROUBLES[status]}. ${shortened(example ?? '', 300)}`,
    ),
  ];
}
