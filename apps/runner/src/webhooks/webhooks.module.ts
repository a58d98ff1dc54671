import { Module } from '@nestjs/common';
import { RunEventRepository } from '#storage/events/run-event.repository';
import { DeliveryRepository } from '#storage/webhooks/delivery.repository';
import { WebhookRepository } from '#storage/webhooks/webhook.repository';
import { WebhookSender } from './webhook-sender.ts';

@Module({ providers: [WebhookSender, WebhookRepository, DeliveryRepository, RunEventRepository] })
export class WebhooksModule {}
