import { Field, GraphQLISODateTime, ID, Int, ObjectType } from '@nestjs/graphql';
import type { Role } from '#core/access/roles';
import { enumType } from '../graphql/arguments.ts';
import { connectionType } from '../graphql/connection.ts';

export const RoleEnum = enumType<Role>('Role', 'What a key may do. Each role includes those before it.', {
  VIEWER: 'Reads and subscribes.',
  OPERATOR: 'Also manages datasets, evaluations and runs.',
  ADMIN: "Also manages providers, agents' endpoints and tools, webhooks and keys.",
});

@ObjectType({ description: 'Whom Assay takes a request to come from.' })
export class Identity {
  @Field(() => ID, { description: "An API key's id, `oidc:` and a token's subject, or `admin`." })
  id!: string;

  @Field({ description: "The key's name, or the email address or user name in the token." })
  name!: string;

  @Field(() => RoleEnum, { description: 'What it may do.' })
  role!: Role;

  @Field(() => GraphQLISODateTime, { nullable: true, description: 'When it stops working. Null for never.' })
  expiresAt!: Date | null;
}

@ObjectType({ description: 'A new API key. The key is shown once.' })
export class CreatedApiKey {
  @Field(() => ID, { description: "The key's id." })
  id!: string;

  @Field({ description: 'Send it as `Authorization: Bearer <key>`.' })
  key!: string;
}

@ObjectType({ description: 'An API key, without the key itself.' })
export class ApiKey {
  @Field(() => ID, { description: 'Its id, as the audit log gives it.' })
  id!: string;

  @Field({ description: 'Who or what uses it.' })
  name!: string;

  @Field(() => RoleEnum, { description: 'What it may do.' })
  role!: Role;

  @Field({ description: 'When it was made.' })
  createdAt!: Date;

  @Field(() => GraphQLISODateTime, { nullable: true, description: 'When it stops working. Null for never.' })
  expiresAt!: Date | null;

  @Field(() => GraphQLISODateTime, { nullable: true, description: 'When it was revoked, if it was.' })
  revokedAt!: Date | null;

  @Field(() => GraphQLISODateTime, { nullable: true, description: 'Its last use, to within a minute.' })
  lastUsedAt!: Date | null;
}

export const ApiKeyConnection = connectionType('ApiKey', ApiKey);

@ObjectType({ description: 'One mutation or upload, whether or not it succeeded.' })
export class AuditEntry {
  @Field(() => ID, { description: "The entry's id." })
  id!: string;

  @Field({ description: 'When it began.' })
  createdAt!: Date;

  @Field(() => ID, { description: "The caller's id, as `me` gives it." })
  callerId!: string;

  @Field({ description: "The caller's name at the time." })
  callerName!: string;

  @Field(() => RoleEnum, { description: "The caller's role at the time." })
  role!: Role;

  @Field({ description: "The mutation's name, or the route, such as `POST /documents`." })
  action!: string;

  @Field({
    description: 'The arguments as JSON: ids, numbers and choices, with `…` in the place of all text.',
  })
  arguments!: string;

  @Field(() => ID, { nullable: true, description: 'The record that it made or changed.' })
  targetId!: string | null;

  @Field(() => String, {
    nullable: true,
    description: "`OK` or an error's code. Null while it runs, or if its gateway died.",
  })
  outcome!: string | null;

  @Field(() => String, {
    nullable: true,
    description: "The request's id in the gateway's log.",
  })
  requestId!: string | null;
}

export const AuditEntryConnection = connectionType('AuditEntry', AuditEntry);

@ObjectType({ description: 'What `resealSecrets` did.' })
export class Resealing {
  @Field(() => Int, { description: 'Secrets that were moved to the present key.' })
  resealed!: number;

  @Field(() => Int, { description: 'Secrets that neither key opens. They are left as they are.' })
  unreadable!: number;
}
