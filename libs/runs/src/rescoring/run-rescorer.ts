import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { conflict } from '#core/errors';
import { checkPlanAgainst } from '#core/plans/check-plan';
import { answeringModel, type RunPlan } from '#core/plans/run-plan';
import { hasEnded } from '#core/plans/run-status';
import type { ScorerSpec } from '#core/scorers/scorer';
import { modelsOf } from '#core/scorers/scorers';
import { AnswerCopier } from '#storage/analysis/answer-copier';
import { Database } from '#storage/database/database';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { RunFeeder } from '../lifecycle/run-feeder.ts';
import { ModelCatalogue } from '../planning/model-catalogue.ts';
import { plannedScorers } from '../scoring/planned-scorers.ts';

/** Starts a run in which every answer is already there, so that all a runner finds to do is to score them. */
@Injectable()
export class RunRescorer {
  constructor(
    private readonly db: Database,
    private readonly runs: RunRepository,
    private readonly answers: AnswerCopier,
    private readonly catalogue: ModelCatalogue,
    private readonly feeder: RunFeeder,
  ) {}

  async rescore(source: RunRecord, scorers: ScorerSpec[]): Promise<RunRecord> {
    const plan = await this.plan(source, scorers);
    const run = await this.db.transaction(async () => {
      const { status, evaluationId, total } = await this.runs.lock(source.id);
      if (!hasEnded(status))
        throw conflict(`The run is ${status}. Let it end, or cancel it, before rescoring it.`);
      const created = await this.runs.create({ evaluationId, plan, total });
      await this.answers.copy(source.id, created);
      await this.feeder.open(created);
      return created;
    });
    log.info({ runId: run.id, sourceId: source.id }, 'Rescoring started');
    await this.feeder.setGoing(run.id);
    return run;
  }

  private async plan({ id, plan }: RunRecord, chosen: ScorerSpec[]): Promise<RunPlan> {
    for (const dataset of plan.datasets) checkPlanAgainst({ ...plan, scorers: chosen }, dataset);
    const { judgeModel } = await this.catalogue.platformModels();
    const scorers = await plannedScorers(chosen, judgeModel, this.catalogue);
    const answeredBy = Object.fromEntries(
      plan.candidates.flatMap(({ model }) => (model === null ? [] : [[model, answeringModel(plan, model)]])),
    );
    const models = { ...answeredBy, ...(await this.catalogue.resolve(scorers.flatMap(modelsOf))) };
    const notes = [`The answers are those of the run ${id}, scored again.`];
    return { ...plan, scorers, models, notes, rescoredFrom: id, answeredBy };
  }
}
