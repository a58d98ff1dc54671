import { Column, Entity } from 'typeorm';
import type { RunPlan } from '#core/plans/run-plan';
import type { RunStatus } from '#core/plans/run-status';
import { StoredRecord } from '../database/record.ts';

@Entity('runs')
export class RunRecord extends StoredRecord {
  /** Kept after the evaluation is deleted. */
  @Column('uuid', { name: 'evaluation_id' })
  evaluationId!: string;

  @Column('json')
  plan!: RunPlan;

  @Column('text', { default: 'QUEUED' })
  status!: RunStatus;

  @Column('text', { name: 'status_reason', nullable: true })
  statusReason!: string | null;

  @Column('integer', { default: 1 })
  attempt!: number;

  /** Tells runners that what they know of the run is out of date. Resuming a pause is no new attempt. */
  @Column('integer', { default: 0 })
  resumes!: number;

  /** Rises with each override and resumption, which outdate the stored figures that rest on its scores. */
  @Column('integer', { default: 0 })
  revision!: number;

  @Column('double precision', { name: 'budget_usd', nullable: true })
  budgetUsd!: number | null;

  /** False where a model has no price, or a provider has left out what a call used. */
  @Column('boolean', { name: 'cost_known', default: false })
  costKnown!: boolean;

  /** The earlier run whose answers it takes. Kept after that run is deleted. */
  @Column('uuid', { name: 'reuses_run_id', nullable: true })
  reusesRunId!: string | null;

  @Column('integer')
  total!: number;

  @Column('text', { name: 'idempotency_key', nullable: true })
  idempotencyKey!: string | null;

  /** An upgrade has replaced the built-in entries that it ran on. */
  @Column('boolean', { default: false })
  superseded!: boolean;

  @Column('timestamptz', { name: 'started_at', nullable: true })
  startedAt!: Date | null;

  @Column('timestamptz', { name: 'finished_at', nullable: true })
  finishedAt!: Date | null;
}
