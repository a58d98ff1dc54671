import type { RunEvent } from '#storage/events/run-event.repository';

/** An event as a structured CloudEvent 1.0. Its attributes are in the body, so the signature covers them. */
export function cloudEventOf({ id, seq, createdAt, ...data }: RunEvent): object {
  const paused = data.status === 'PAUSED';
  return {
    specversion: '1.0',
    id,
    // Receivers tell repeats by source and id, so the source must not depend on any runner's settings.
    source: `/evaluations/${data.evaluationId}`,
    type: paused ? 'assay.run.paused' : 'assay.run.completed',
    subject: data.runId,
    time: createdAt.toISOString(),
    datacontenttype: 'application/json',
    data: { ...data, cursor: paused ? null : String(seq) },
  };
}
