import { randomBytes } from 'node:crypto';
import { Args, Context, GraphQLISODateTime, Mutation, Query, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import type { Role } from '#core/access/roles';
import { displayName, validate } from '#core/validation';
import { ApiKeyRepository } from '#storage/access/api-key.repository';
import { IdArg } from '../graphql/arguments.ts';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Requires } from './access.ts';
import { ApiKey, ApiKeyConnection, CreatedApiKey, Identity, RoleEnum } from './access.types.ts';
import { hashKey } from './authenticator.ts';
import { isPast } from './caller.ts';

const expiry = z.object({
  expiresAt: z
    .date('must be a time like 2030-01-31T12:00:00Z')
    .refine((time) => !isPast(time), 'must be in the future')
    .nullable(),
});

const ExpiryArg = (): ParameterDecorator =>
  Args('expiresAt', {
    type: () => GraphQLISODateTime,
    nullable: true,
    description: 'When it stops working. Default: never.',
  });

@Resolver()
export class ApiKeysResolver {
  constructor(private readonly keys: ApiKeyRepository) {}

  @Requires('VIEWER')
  @Query(() => Identity, { description: 'The caller, so that a front end can offer what its role allows.' })
  me(@Context() { caller }: RequestContext): Identity {
    return caller;
  }

  @Requires('ADMIN')
  @Query(() => ApiKeyConnection, { description: 'Every API key, newest first, the revoked and expired too.' })
  apiKeys(@Args() page: PageArgs): Promise<Connection<ApiKey>> {
    return connect(page, (request) => this.keys.page(request), bySeq);
  }

  @Requires('ADMIN')
  @Mutation(() => CreatedApiKey, { description: 'Makes an API key. Only its hash is stored.' })
  async createApiKey(
    @Args('name', { description: 'Who or what will use it.' }) name: string,
    @Args('role', { type: () => RoleEnum, description: 'What it may do.' }) role: Role,
    @ExpiryArg() expiresAt?: Date | null,
  ): Promise<CreatedApiKey> {
    const key = `assay_${randomBytes(24).toString('hex')}`;
    const fields = validate(expiry.extend({ name: displayName }), { name, expiresAt: expiresAt ?? null });
    const { id } = await this.keys.create({ ...fields, role, hash: hashKey(key) });
    return { id, key };
  }

  @Requires('ADMIN')
  @Mutation(() => ApiKey, {
    description: 'Changes when a key expires, as for a grace period while it is replaced.',
  })
  async setApiKeyExpiry(
    @IdArg("The key's id.") id: string,
    @ExpiryArg() expiresAt?: Date | null,
  ): Promise<ApiKey> {
    await this.keys.get(id);
    return this.keys.update(id, validate(expiry, { expiresAt: expiresAt ?? null }));
  }

  @Requires('ADMIN')
  @Mutation(() => ApiKey, { description: 'Stops a key for good, at once, and ends its open subscriptions.' })
  async revokeApiKey(@IdArg("The key's id.") id: string): Promise<ApiKey> {
    const key = await this.keys.get(id);
    return key.revokedAt ? key : this.keys.update(id, { revokedAt: new Date() });
  }
}
