import { Field, ID, Int, ObjectType } from '@nestjs/graphql';
import type { DeliveryStatus } from '#core/webhooks/delivery';
import { enumType } from '../graphql/arguments.ts';
import { connectionType } from '../graphql/connection.ts';

@ObjectType({ description: 'A URL that is sent a signed CloudEvent each time a run ends or pauses.' })
export class Webhook {
  @Field(() => ID, { description: "The webhook's id." })
  id!: string;

  @Field({ description: 'Where events are posted.' })
  url!: string;

  @Field(() => ID, { nullable: true, description: "Null: every evaluation's runs." })
  evaluationId!: string | null;

  @Field({ description: 'False once an admin has turned it off, or its receiver has answered 410.' })
  enabled!: boolean;

  @Field({ description: 'When it was made.' })
  createdAt!: Date;
}

@ObjectType({ description: 'A new webhook. The secret is shown once.' })
export class CreatedWebhook {
  @Field(() => ID, { description: "The webhook's id." })
  id!: string;

  @Field({ description: 'Verifies signatures, with any Standard Webhooks library.' })
  secret!: string;
}

const DeliveryStatusEnum = enumType<DeliveryStatus>('WebhookDeliveryStatus', 'Where a delivery stands.', {
  PENDING: 'It will be tried, or tried again.',
  DELIVERED: 'The receiver answered 2xx.',
  FAILED: 'A day of tries went by, or the receiver answered 410.',
});

@ObjectType({ description: 'One try at a delivery.' })
export class WebhookAttempt {
  @Field({ description: 'When it began.' })
  at!: Date;

  @Field(() => Int, { nullable: true, description: 'Null where no reply came.' })
  httpStatus!: number | null;

  @Field(() => String, { nullable: true, description: 'Why it failed.' })
  error!: string | null;

  @Field(() => Int, { description: 'How long it took.' })
  durationMs!: number;
}

@ObjectType({ description: 'One event on its way to one webhook.' })
export class WebhookDelivery {
  @Field(() => ID, { description: "The delivery's id." })
  id!: string;

  @Field(() => ID, { description: 'The webhook.' })
  webhookId!: string;

  @Field(() => ID, { description: 'The event, and the value of the `webhook-id` header.' })
  eventId!: string;

  @Field(() => DeliveryStatusEnum, { description: 'Where it stands.' })
  status!: DeliveryStatus;

  @Field(() => Date, { nullable: true, description: 'When it is next tried.' })
  nextAttemptAt!: Date | null;

  @Field({ description: 'When it was queued.' })
  createdAt!: Date;
}

export const WebhookDeliveryConnection = connectionType('WebhookDelivery', WebhookDelivery);
