import { positionAt } from './row-selection.ts';
import type { PlanDataset, RunPlan } from './run-plan.ts';

/**
 * A cell is one entry × candidate × trial. A run numbers its cells from 0 by dataset, position, candidate and
 * trial, so a number is all that has to be stored or queued. A row is an entry's index among all the run's.
 */
export interface CellAddress {
  row: number;
  candidate: number;
  /** From 0. */
  trial: number;
}

export function rowCountOf(plan: RunPlan): number {
  return plan.datasets.reduce((sum, dataset) => sum + dataset.rows.count, 0);
}

/** How many cells each candidate has. */
export function laneSizeOf(plan: RunPlan): number {
  return rowCountOf(plan) * plan.trials;
}

export function cellCountOf(plan: RunPlan): number {
  return laneSizeOf(plan) * plan.candidates.length;
}

/** How many cells each row has. */
export function rowSizeOf(plan: RunPlan): number {
  return plan.candidates.length * plan.trials;
}

export function cellsAt(plan: RunPlan, rows: readonly number[]): number[] {
  const length = rowSizeOf(plan);
  return rows.flatMap((row) => Array.from({ length }, (_, offset) => row * length + offset));
}

export function cellNumber(plan: RunPlan, { row, candidate, trial }: CellAddress): number {
  return (row * plan.candidates.length + candidate) * plan.trials + trial;
}

export function cellAddress(plan: RunPlan, cell: number): CellAddress {
  const pair = Math.floor(cell / plan.trials);
  const candidates = plan.candidates.length;
  return { row: Math.floor(pair / candidates), candidate: pair % candidates, trial: cell % plan.trials };
}

/** The `step`th cell of a candidate's lane: the list of that candidate's cells, in order. */
export function laneAddress(plan: RunPlan, candidate: number, step: number): CellAddress {
  return { row: Math.floor(step / plan.trials), candidate, trial: step % plan.trials };
}

export function locateRow(
  plan: Pick<RunPlan, 'datasets'>,
  row: number,
): { dataset: PlanDataset; position: number } {
  let index = row;
  for (const dataset of plan.datasets) {
    if (index < dataset.rows.count) return { dataset, position: positionAt(dataset.rows, index) };
    index -= dataset.rows.count;
  }
  throw new Error(`Row ${row} is outside its run.`);
}

/** The first row of each dataset. */
export function firstRowsOf(plan: RunPlan): number[] {
  let next = 0;
  return plan.datasets.map(({ rows }) => (next += rows.count) - rows.count);
}

export function isPartial(plan: RunPlan): boolean {
  return plan.datasets.some((dataset) => dataset.rows.count < dataset.entryCount);
}
