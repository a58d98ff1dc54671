import { Args, ID, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { conflict } from '#core/errors';
import { DeliveryRepository } from '#storage/webhooks/delivery.repository';
import type { DeliveryRecord } from '#storage/webhooks/webhook.entity';
import { WebhookRepository } from '#storage/webhooks/webhook.repository';
import { Requires } from '../access/access.ts';
import { IdArg } from '../graphql/arguments.ts';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import { WebhookAttempt, WebhookDelivery, WebhookDeliveryConnection } from './webhook.types.ts';

@Resolver(() => WebhookDelivery)
export class DeliveriesResolver {
  constructor(
    private readonly webhooks: WebhookRepository,
    private readonly deliveries: DeliveryRepository,
  ) {}

  @Requires('ADMIN')
  @Query(() => WebhookDeliveryConnection, { description: 'The delivery log, newest first.' })
  async webhookDeliveries(
    @Args() page: PageArgs,
    @Args('webhookId', { type: () => ID, nullable: true, description: "Only this webhook's." })
    webhookId?: string | null,
  ): Promise<Connection<DeliveryRecord>> {
    const webhook = typeof webhookId === 'string' ? await this.webhooks.get(webhookId) : undefined;
    return connect(page, (request) => this.deliveries.page(request, webhook?.id), bySeq);
  }

  @Requires('ADMIN')
  @Mutation(() => WebhookDelivery, {
    description: 'Sends the same event again, as a new delivery with its own day of retries.',
  })
  async resendWebhookDelivery(@IdArg('The delivery.') id: string): Promise<DeliveryRecord> {
    const { webhookId, eventId } = await this.deliveries.get(id);
    if (!(await this.webhooks.get(webhookId)).enabled) {
      throw conflict('The webhook is off. Turn it on with `setWebhookEnabled` first.');
    }
    return this.deliveries.create({ webhookId, eventId });
  }

  @ResolveField(() => [WebhookAttempt], { description: 'Its tries so far, oldest first.' })
  attempts(@Parent() delivery: DeliveryRecord): WebhookAttempt[] {
    return delivery.attempts.map((attempt) => ({ ...attempt, at: new Date(attempt.at) }));
  }
}
