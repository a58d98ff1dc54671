import { Module } from '@nestjs/common';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { DeliveryRepository } from '#storage/webhooks/delivery.repository';
import { WebhookRepository } from '#storage/webhooks/webhook.repository';
import { DeliveriesResolver } from './deliveries.resolver.ts';
import { WebhooksResolver } from './webhooks.resolver.ts';

@Module({
  providers: [
    WebhooksResolver,
    DeliveriesResolver,
    WebhookRepository,
    DeliveryRepository,
    EvaluationRepository,
  ],
})
export class WebhooksModule {}
