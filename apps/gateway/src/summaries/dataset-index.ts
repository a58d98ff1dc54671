import { found } from '#core/errors';
import type { RunPlan } from '#core/plans/run-plan';

/** The place in a run of the dataset that a caller names. */
export function datasetIndex({ datasets }: RunPlan, datasetId: string): number {
  const dataset = datasets.find(({ id }) => id === datasetId);
  return datasets.indexOf(found(dataset, 'dataset in this run with the id', datasetId));
}
