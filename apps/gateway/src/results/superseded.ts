import { Args } from '@nestjs/graphql';
import { conflict } from '#core/errors';
import type { Page } from '#storage/database/pages';
import type { RunRecord } from '#storage/runs/run.entity';

export const INCLUDE_SUPERSEDED = {
  defaultValue: false,
  description: 'A superseded run gives nothing about single entries without this.',
};

export function IncludeSupersededArg(): ParameterDecorator {
  return Args('includeSuperseded', { type: () => Boolean, ...INCLUDE_SUPERSEDED });
}

/** So that a score is never shown against another document than the one that it was given for. */
export function isWithdrawn(run: Pick<RunRecord, 'superseded'>, includeSuperseded: boolean): boolean {
  return run.superseded && !includeSuperseded;
}

export const WITHDRAWN: Page<never> = { items: [], hasNextPage: false, count: () => Promise.resolve(0) };

/** For example: refuseSuperseded(run, 'rescored'). */
export function refuseSuperseded(run: RunRecord, action: string): void {
  if (!run.superseded) return;
  throw conflict(
    `The run is superseded: an upgrade has replaced the entries that it ran on, so it cannot be ${action}. Start a new run.`,
  );
}
