import { randomBytes } from 'node:crypto';
import { Args, Field, ID, Mutation, ObjectType, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import type { Role } from '#core/access/roles';
import { displayName, validate } from '#core/validation';
import { ApiKeyRepository } from '#storage/access/api-key.repository';
import { enumType } from '../graphql/arguments.ts';
import { Requires } from './access.ts';
import { hashKey } from './authenticator.ts';

const RoleEnum = enumType<Role>('Role', 'What a key may do. Each role includes those before it.', {
  VIEWER: 'Reads and subscribes.',
  OPERATOR: 'Also manages datasets, evaluations and runs.',
  ADMIN: "Also manages providers, agents' endpoints and tools, webhooks and keys.",
});

@ObjectType({ description: 'A new API key. The key is shown once.' })
class CreatedApiKey {
  @Field(() => ID, { description: "The key's id." })
  id!: string;

  @Field({ description: 'Send it as `Authorization: Bearer <key>`.' })
  key!: string;
}

@Resolver()
export class ApiKeysResolver {
  constructor(private readonly keys: ApiKeyRepository) {}

  @Requires('ADMIN')
  @Mutation(() => CreatedApiKey, { description: 'Makes an API key. Only its hash is stored.' })
  async createApiKey(
    @Args('name', { description: 'Who or what will use it.' }) name: string,
    @Args('role', { type: () => RoleEnum, description: 'What it may do.' }) role: Role,
  ): Promise<CreatedApiKey> {
    const key = `assay_${randomBytes(24).toString('hex')}`;
    const fields = validate(z.object({ name: displayName }), { name });
    const { id } = await this.keys.create({ ...fields, role, hash: hashKey(key) });
    return { id, key };
  }
}
