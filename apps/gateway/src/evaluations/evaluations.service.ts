import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { LIMITS, overLimit } from '#core/limits';
import { scorerSpecsOf } from '#core/scorers/scorer-input';
import { displayName, givenFields, optionalText, validate } from '#core/validation';
import { type EvaluationFields, RunPlanner } from '#runs/planning/run-planner';
import type { EvaluationRecord } from '#storage/evaluations/evaluation.entity';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import type { CreateEvaluationInput, UpdateEvaluationInput } from './evaluation.types.ts';

const distinct = z
  .array(z.string())
  .nullable()
  .transform((items) => [...new Set(items)]);

const changesInput = z
  .object({
    name: displayName,
    datasetIds: distinct,
    datasetVersions: z
      .array(z.object({ datasetId: z.string(), version: z.number() }))
      .nullable()
      .transform((pins) => pins ?? []),
    agentIds: distinct,
    models: distinct,
    includeDefaultModel: z.boolean().nullable(),
    promptTemplate: optionalText,
    systemPrompt: optionalText,
    trials: z
      .number()
      .min(1, 'must be 1 or more')
      .nullable()
      .transform((trials) => trials ?? 1),
  })
  .partial();

export function changesOf(input: UpdateEvaluationInput): Partial<EvaluationFields> {
  if ((input.trials ?? 1) > LIMITS.trials) throw overLimit('The evaluation', LIMITS.trials, 'trials');
  const scorers = input.scorers === undefined ? undefined : scorerSpecsOf(input.scorers);
  return givenFields({ ...validate(changesInput, input), scorers });
}

@Injectable()
export class EvaluationsService {
  constructor(
    private readonly evaluations: EvaluationRepository,
    private readonly planner: RunPlanner,
  ) {}

  async create(input: CreateEvaluationInput): Promise<EvaluationRecord> {
    const fields: EvaluationFields = {
      name: input.name,
      builtIn: false,
      datasetIds: [],
      agentIds: [],
      models: [],
      includeDefaultModel: null,
      promptTemplate: null,
      systemPrompt: null,
      trials: 1,
      scorers: scorerSpecsOf(null),
      ...changesOf(input),
    };
    await this.planner.draft(fields, { datasetVersions: fields.datasetVersions });
    return this.evaluations.create(fields);
  }

  async update(id: string, input: UpdateEvaluationInput): Promise<EvaluationRecord> {
    const changes = changesOf(input);
    const changed = { ...(await this.evaluations.get(id)), ...changes };
    await this.planner.draft(changed, { datasetVersions: changes.datasetVersions });
    const datasetVersions = changed.datasetVersions.filter(({ datasetId }) =>
      changed.datasetIds.includes(datasetId),
    );
    return this.evaluations.update(id, { ...changes, datasetVersions });
  }
}
