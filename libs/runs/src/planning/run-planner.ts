import { Injectable } from '@nestjs/common';
import type { AgentSpec } from '#core/agents/agent';
import { badInput, quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { LOCAL_ENGINE } from '#core/models/provider';
import { candidatesOf } from '#core/plans/candidates';
import { cellCountOf } from '#core/plans/cells';
import { checkPlanAgainst } from '#core/plans/check-plan';
import { type RowChoice, selectRows } from '#core/plans/row-selection';
import { type DatasetPin, type PlanDataset, planned, type RunPlan } from '#core/plans/run-plan';
import { modelsOf } from '#core/scorers/scorers';
import { specOfAgent } from '#storage/agents/agent.entity';
import { AgentRepository } from '#storage/agents/agent.repository';
import type { FieldsOf } from '#storage/database/record';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { type EvaluationRecord, runsDefaultModels } from '#storage/evaluations/evaluation.entity';
import { SeedRepository } from '#storage/seed/seed.repository';
import { plannedScorers } from '../scoring/planned-scorers.ts';
import { ModelCatalogue } from './model-catalogue.ts';

export type EvaluationFields = Omit<FieldsOf<EvaluationRecord>, 'datasetVersions'> & {
  datasetVersions?: DatasetPin[];
};

/** What one run takes in place of its evaluation's own, leaving the evaluation as it is. */
export interface RunOverrides {
  datasetVersions?: DatasetPin[] | null;
  personas?: { agentId: string; systemPrompt?: string | null }[] | null;
}

function requireAmong(ids: readonly string[], chosen: readonly string[], kind: string): void {
  const stranger = chosen.find((id) => !ids.includes(id));
  if (stranger !== undefined)
    throw badInput(`The ${kind} ${quoted(stranger)} is not one of the evaluation's.`);
}

/** Turns an evaluation into what a run of it would do. */
@Injectable()
export class RunPlanner {
  constructor(
    private readonly agents: AgentRepository,
    private readonly datasets: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly catalogue: ModelCatalogue,
    private readonly seeds: SeedRepository,
  ) {}

  /** The plan for every row, which may be none. Saving an evaluation checks it by this, as starting a run does. */
  async draft(evaluation: EvaluationFields, overrides: RunOverrides = {}): Promise<RunPlan> {
    if (evaluation.datasetIds.length === 0) {
      throw badInput(
        `The evaluation ${quoted(evaluation.name)} has no dataset. Give it one in \`datasetIds\`.`,
      );
    }
    const datasets = await this.datasetsOf(evaluation, overrides);
    const { defaultModel, judgeModel } = await this.catalogue.platformModels();
    const candidates = candidatesOf({
      agents: await this.agentsOf(evaluation, overrides, defaultModel),
      models: evaluation.models,
      includeDefaultModel: runsDefaultModels(evaluation),
      platformModel: defaultModel,
    });
    if (candidates.length > LIMITS.candidates)
      throw overLimit('The evaluation', LIMITS.candidates, 'candidates');

    const { name: evaluationName, promptTemplate, systemPrompt, trials } = evaluation;
    const outline = { evaluationName, datasets, candidates, promptTemplate, systemPrompt, trials };
    for (const dataset of datasets) {
      // A dataset that has never had an entry has no columns to check against.
      if (dataset.columns.length > 0) checkPlanAgainst({ ...outline, scorers: evaluation.scorers }, dataset);
    }
    // The built-in benchmark must run with no key at all, so it goes without a second opinion that has no model.
    const optional = evaluation.builtIn && !judgeModel ? evaluation.scorers.slice(1) : [];
    const dropped = optional.filter((spec) => spec.kind === 'JUDGE' && modelsOf(spec).length === 0);
    const notes = dropped.map(
      ({ name }) => `No judge model is set, so this run goes without the scorer ${quoted(name)}.`,
    );
    const scorers = await plannedScorers(
      evaluation.scorers.filter((spec) => !dropped.includes(spec)),
      judgeModel,
      this.catalogue,
    );
    const names = [...candidates.flatMap(({ model }) => model ?? []), ...scorers.flatMap(modelsOf)];
    return { ...outline, scorers, notes, models: await this.catalogue.resolve(names) };
  }

  async plan(evaluation: EvaluationFields, choice: RowChoice & RunOverrides): Promise<RunPlan> {
    const draft = await this.draft(evaluation, choice);
    for (const dataset of draft.datasets) await this.seeds.requireRunnable(dataset);
    const datasets = draft.datasets.map((dataset) => ({
      ...dataset,
      rows: selectRows(choice, dataset.name, dataset.entryCount),
    }));
    const plan = { ...draft, datasets };
    if (cellCountOf(plan) > LIMITS.resultsPerRun) throw overLimit('The run', LIMITS.resultsPerRun, 'results');
    return plan;
  }

  /** Each dataset as a run would take it now, with all its rows. */
  async datasetsOf(
    evaluation: Pick<EvaluationFields, 'datasetIds' | 'datasetVersions'>,
    overrides: RunOverrides = {},
  ): Promise<PlanDataset[]> {
    const overridden = overrides.datasetVersions ?? [];
    requireAmong(
      evaluation.datasetIds,
      overridden.map(({ datasetId }) => datasetId),
      'dataset',
    );
    const pins = [...overridden, ...(evaluation.datasetVersions ?? [])];
    const datasets = await this.datasets.getMany(evaluation.datasetIds);
    const versions = await this.versions.getMany(
      datasets.map(({ id, name, builtIn, version: latest }) => {
        const version = pins.find(({ datasetId }) => datasetId === id)?.version ?? latest;
        if (builtIn && version !== latest)
          throw badInput(`${quoted(name)} is built in, and only its latest version runs.`);
        return { id, version };
      }),
    );
    return versions.map(({ id, version, columns, promptColumn, expectedColumn, entryCount }, at) => ({
      id,
      name: planned(datasets[at]).name,
      version,
      columns,
      promptColumn,
      expectedColumn,
      entryCount,
      rows: { from: 1, count: entryCount },
    }));
  }

  private async agentsOf(
    { agentIds }: EvaluationFields,
    { personas }: RunOverrides,
    platformModel: string | null,
  ): Promise<AgentSpec[]> {
    requireAmong(agentIds, personas?.map(({ agentId }) => agentId) ?? [], 'agent');
    return (await this.agents.getMany(agentIds)).map((agent) => {
      const spec = specOfAgent(agent);
      const persona = personas?.find(({ agentId }) => agentId === agent.id);
      if (persona) spec.systemPrompt = persona.systemPrompt?.trim() ? persona.systemPrompt : null;
      if (agent.builtIn && !platformModel) spec.defaultModel ??= LOCAL_ENGINE;
      return spec;
    });
  }
}
