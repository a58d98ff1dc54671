export const RUN_STATUSES = ['QUEUED', 'RUNNING', 'PAUSED', 'COMPLETED', 'FAILED', 'CANCELLED'] as const;

export type RunStatus = (typeof RUN_STATUSES)[number];

export type EndStatus = Extract<RunStatus, 'COMPLETED' | 'FAILED' | 'CANCELLED'>;

/** A runner that has not been heard from for this long is taken for dead, and its batches go to the others. */
export const PRESUMED_DEAD_MS = 8000;

/** Whether runners should be working on it. */
export function isActive(status: RunStatus): boolean {
  return status === 'QUEUED' || status === 'RUNNING';
}

export function hasEnded(status: RunStatus): status is EndStatus {
  return !isActive(status) && status !== 'PAUSED';
}
