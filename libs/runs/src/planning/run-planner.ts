import { Injectable } from '@nestjs/common';
import { badInput, quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { candidatesOf } from '#core/plans/candidates';
import { cellCountOf } from '#core/plans/cells';
import { checkPlanAgainst } from '#core/plans/check-plan';
import { type RowChoice, selectRows } from '#core/plans/row-selection';
import { type PlanDataset, planned, type RunPlan } from '#core/plans/run-plan';
import { withJudgeModels } from '#core/scorers/scorer-input';
import { modelsOf } from '#core/scorers/scorers';
import { specOfAgent } from '#storage/agents/agent.entity';
import { AgentRepository } from '#storage/agents/agent.repository';
import type { FieldsOf } from '#storage/database/record';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { type EvaluationRecord, runsDefaultModels } from '#storage/evaluations/evaluation.entity';
import { ModelCatalogue } from './model-catalogue.ts';

export type EvaluationFields = FieldsOf<EvaluationRecord>;

/** Turns an evaluation into what a run of it would do. */
@Injectable()
export class RunPlanner {
  constructor(
    private readonly agents: AgentRepository,
    private readonly datasets: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly catalogue: ModelCatalogue,
  ) {}

  /** The plan for every row, which may be none. Saving an evaluation checks it by this, as starting a run does. */
  async draft(evaluation: EvaluationFields): Promise<RunPlan> {
    if (evaluation.datasetIds.length === 0) {
      throw badInput(
        `The evaluation ${quoted(evaluation.name)} has no dataset. Give it one in \`datasetIds\`.`,
      );
    }
    const datasets = await this.datasetsOf(evaluation);
    const agents = await this.agents.getMany(evaluation.agentIds);
    const { defaultModel, judgeModel } = await this.catalogue.platformModels();
    const candidates = candidatesOf({
      agents: agents.map(specOfAgent),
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
    const scorers = withJudgeModels(evaluation.scorers, judgeModel);
    const names = [...candidates.flatMap(({ model }) => model ?? []), ...scorers.flatMap(modelsOf)];
    return { ...outline, scorers, models: await this.catalogue.resolve(names) };
  }

  async plan(evaluation: EvaluationFields, choice: RowChoice): Promise<RunPlan> {
    const draft = await this.draft(evaluation);
    const datasets = draft.datasets.map((dataset) => ({
      ...dataset,
      rows: selectRows(choice, dataset.name, dataset.entryCount),
    }));
    const plan = { ...draft, datasets };
    if (cellCountOf(plan) > LIMITS.resultsPerRun) throw overLimit('The run', LIMITS.resultsPerRun, 'results');
    return plan;
  }

  /** Each dataset as a run would take it now, with all its rows. */
  async datasetsOf(evaluation: Pick<EvaluationFields, 'datasetIds'>): Promise<PlanDataset[]> {
    const datasets = await this.datasets.getMany(evaluation.datasetIds);
    const versions = await this.versions.getMany(datasets);
    return versions.map(({ order: _order, ...version }, at) => ({
      ...version,
      name: planned(datasets[at]).name,
      rows: { from: 1, count: version.entryCount },
    }));
  }
}
