import { randomBytes } from 'node:crypto';
import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import { outboundUrl } from '#core/network/outbound-url';
import { validate } from '#core/validation';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { SecretBox } from '#storage/secrets/secret-box';
import type { WebhookRecord } from '#storage/webhooks/webhook.entity';
import { WebhookRepository } from '#storage/webhooks/webhook.repository';
import { Requires } from '../access/access.ts';
import { IdArg } from '../graphql/arguments.ts';
import { CreatedWebhook, Webhook } from './webhook.types.ts';

@Resolver(() => Webhook)
export class WebhooksResolver {
  constructor(
    private readonly repository: WebhookRepository,
    private readonly evaluations: EvaluationRepository,
    private readonly secrets: SecretBox,
  ) {}

  @Requires('ADMIN')
  @Query(() => [Webhook], { description: 'Every webhook, oldest first.' })
  webhooks(): Promise<WebhookRecord[]> {
    return this.repository.all();
  }

  @Requires('ADMIN')
  @Mutation(() => CreatedWebhook, { description: 'Posts an event to a URL each time a run ends or pauses.' })
  async createWebhook(
    @Args('url', { description: 'Link-local and cloud metadata addresses are refused.' }) url: string,
    @Args('evaluationId', { type: () => ID, nullable: true, description: "Only this evaluation's runs." })
    evaluationId?: string | null,
  ): Promise<CreatedWebhook> {
    validate(z.object({ url: outboundUrl }), { url });
    if (typeof evaluationId === 'string') await this.evaluations.get(evaluationId);
    const secret = `whsec_${randomBytes(32).toString('base64')}`;
    const { id } = await this.repository.create({
      url,
      evaluationId,
      sealedSecret: this.secrets.seal(secret),
    });
    return { id, secret };
  }

  @Requires('ADMIN')
  @Mutation(() => Webhook, {
    description: 'Turns a webhook on or off. Events from while it is off are not sent to it.',
  })
  setWebhookEnabled(
    @IdArg('The webhook.') id: string,
    @Args('enabled', { description: 'Whether it is sent events.' }) enabled: boolean,
  ): Promise<WebhookRecord> {
    return this.repository.update(id, { enabled });
  }

  @Requires('ADMIN')
  @Mutation(() => ID, { description: 'Deletes a webhook and its delivery log.' })
  async deleteWebhook(@IdArg('The webhook.') id: string): Promise<string> {
    await this.repository.delete(id);
    return id;
  }
}
