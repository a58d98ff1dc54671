import { Injectable, type OnModuleInit } from '@nestjs/common';
import { instruments } from '#config/telemetry/metrics';
import { type Workload, WorkloadRepository } from '#storage/operations/workload.repository';

const GAUGES: [figure: keyof Workload, name: string, help: string][] = [
  ['waitingCells', 'assay_waiting_cells', 'Cells of queued and running runs that have no final result.'],
  ['activeRuns', 'assay_active_runs', 'Runs that are queued or running.'],
  ['runners', 'assay_runners', 'Runners that have reported in the last ten seconds.'],
];

/** The whole installation's figures. The gateway reports them, so they are there when no runner is. */
@Injectable()
export class WorkloadGauges implements OnModuleInit {
  private reading: Promise<Workload | undefined> | undefined;

  constructor(private readonly workload: WorkloadRepository) {}

  onModuleInit(): void {
    if (!instruments) return;
    for (const [figure, name, help] of GAUGES) {
      const gauge = new instruments.library.Gauge({
        name,
        help,
        collect: async (): Promise<void> => {
          const workload = await this.read();
          // With PostgreSQL down the figure is missing: a zero would scale the runners away.
          if (workload) gauge.set(workload[figure]);
          else gauge.remove({});
        },
      });
    }
  }

  /** One query a scrape. */
  private read(): Promise<Workload | undefined> {
    return (this.reading ??= this.workload
      .read()
      .catch(() => undefined)
      .finally(() => (this.reading = undefined)));
  }
}
