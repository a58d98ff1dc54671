import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { log } from '#config/log';
import { recordWebhook } from '#config/telemetry/metrics';
import { Ticker } from '#config/ticker';
import { afterAttempts, GONE } from '#core/webhooks/delivery';
import { Broadcasts } from '#queue/broadcasts';
import { RunEventRepository } from '#storage/events/run-event.repository';
import { SecretBox } from '#storage/secrets/secret-box';
import { DeliveryRepository } from '#storage/webhooks/delivery.repository';
import type { DeliveryRecord } from '#storage/webhooks/webhook.entity';
import { WebhookRepository } from '#storage/webhooks/webhook.repository';
import { ATTEMPT_DEADLINE_MS, postEvent } from './post-event.ts';

const POLL_MS = 2000;
const LEASE_MS = ATTEMPT_DEADLINE_MS + 2000;

/** Works through the deliveries that events have left in PostgreSQL. A slow receiver holds up only its own. */
@Injectable()
export class WebhookSender implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly ticker = new Ticker('Sending webhooks', POLL_MS, () => this.sendDue());
  private readonly busy = new Map<string, Promise<unknown>>();

  constructor(
    private readonly webhooks: WebhookRepository,
    private readonly deliveries: DeliveryRepository,
    private readonly events: RunEventRepository,
    private readonly secrets: SecretBox,
    private readonly broadcasts: Broadcasts,
  ) {}

  onApplicationBootstrap(): void {
    this.broadcasts.on('run-stopped', () => this.ticker.wake());
    this.ticker.wake();
  }

  async onModuleDestroy(): Promise<void> {
    await this.ticker.stop();
    await Promise.all(this.busy.values());
  }

  private async sendDue(): Promise<void> {
    const due = await this.deliveries.claimDue([...this.busy.keys()], LEASE_MS);
    for (const [webhookId, deliveries] of Map.groupBy(due, (delivery) => delivery.webhookId)) {
      const sent = deliveries.map((delivery) =>
        this.send(delivery).catch((err: unknown) =>
          log.warn({ err, webhookId }, 'A delivery will be tried again'),
        ),
      );
      const done = Promise.all(sent).then(() => {
        this.busy.delete(webhookId);
        this.ticker.wake();
      });
      this.busy.set(webhookId, done);
    }
  }

  private async send(delivery: DeliveryRecord): Promise<void> {
    const webhook = await this.webhooks.find(delivery.webhookId);
    const [event] = await this.events.findMany([delivery.eventId]);
    if (!webhook || !event) return;
    const attempt = await postEvent(webhook.url, () => this.secrets.open(webhook.sealedSecret), event);
    recordWebhook(attempt.error ? 'failed' : 'delivered', (Date.now() - event.createdAt.getTime()) / 1000);
    const attempts = [...delivery.attempts, attempt];
    await this.deliveries.record(delivery.id, attempts, afterAttempts(attempts));
    if (attempt.httpStatus === GONE) await this.webhooks.update(webhook.id, { enabled: false });
  }
}
