import { Column, Entity } from 'typeorm';
import type { DatasetPin } from '#core/plans/run-plan';
import type { ScorerSpec } from '#core/scorers/scorer';
import { StoredRecord } from '../database/record.ts';

@Entity('evaluations')
export class EvaluationRecord extends StoredRecord {
  @Column('text')
  name!: string;

  @Column('boolean', { name: 'built_in', default: false })
  builtIn!: boolean;

  @Column('uuid', { name: 'dataset_ids', array: true })
  datasetIds!: string[];

  /** A dataset with no pin follows its latest version. */
  @Column('json', { name: 'dataset_versions', default: '[]' })
  datasetVersions!: DatasetPin[];

  @Column('uuid', { name: 'agent_ids', array: true })
  agentIds!: string[];

  @Column('text', { array: true })
  models!: string[];

  /** Null: only when `models` is empty. */
  @Column('boolean', { name: 'include_default_model', nullable: true })
  includeDefaultModel!: boolean | null;

  @Column('text', { name: 'prompt_template', nullable: true })
  promptTemplate!: string | null;

  @Column('text', { name: 'system_prompt', nullable: true })
  systemPrompt!: string | null;

  @Column('integer')
  trials!: number;

  @Column('json')
  scorers!: ScorerSpec[];
}

export function runsDefaultModels(
  evaluation: Pick<EvaluationRecord, 'includeDefaultModel' | 'models'>,
): boolean {
  return evaluation.includeDefaultModel ?? evaluation.models.length === 0;
}
