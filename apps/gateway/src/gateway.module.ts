import { Module } from '@nestjs/common';
import { ConfigModule } from '#config/config.module';
import { QueueModule } from '#queue/queue.module';
import { StorageModule } from '#storage/storage.module';
import { AccessModule } from './access/access.module.ts';
import { AgentsModule } from './agents/agents.module.ts';
import { ComparisonsModule } from './comparisons/comparisons.module.ts';
import { DatasetsModule } from './datasets/datasets.module.ts';
import { DocumentsModule } from './documents/documents.module.ts';
import { EvaluationsModule } from './evaluations/evaluations.module.ts';
import { EventsModule } from './events/events.module.ts';
import { ExportsModule } from './exports/exports.module.ts';
import { ApiModule } from './graphql/api.module.ts';
import { HealthModule } from './health/health.module.ts';
import { ProvidersModule } from './providers/providers.module.ts';
import { ReportModule } from './report/report.module.ts';
import { ResultsModule } from './results/results.module.ts';
import { ReviewsModule } from './reviews/reviews.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { SchedulesModule } from './schedules/schedules.module.ts';
import { SeedModule } from './seed/seed.module.ts';
import { SummariesModule } from './summaries/summaries.module.ts';
import { WebhooksModule } from './webhooks/webhooks.module.ts';

@Module({
  imports: [
    ConfigModule,
    StorageModule,
    QueueModule,
    AccessModule,
    ApiModule,
    HealthModule,
    ProvidersModule,
    AgentsModule,
    DocumentsModule,
    DatasetsModule,
    EvaluationsModule,
    RunsModule,
    ResultsModule,
    SummariesModule,
    ComparisonsModule,
    ReviewsModule,
    EventsModule,
    WebhooksModule,
    SchedulesModule,
    ExportsModule,
    ReportModule,
    SeedModule,
  ],
})
export class GatewayModule {}
