import { Args, ArgsType, Field, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { givenFields } from '#core/validation';
import { AuditRepository } from '#storage/access/audit.repository';
import { Resealer } from '#storage/secrets/resealer';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import { Requires } from './access.ts';
import { type AuditEntry, AuditEntryConnection, Resealing } from './access.types.ts';

@ArgsType()
class AuditArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: "Only this caller's." })
  callerId?: string | null;

  @Field(() => String, { nullable: true, description: 'Only this mutation or route.' })
  action?: string | null;

  @Field(() => ID, { nullable: true, description: 'Only those on this record.' })
  targetId?: string | null;
}

@Resolver()
export class AdministrationResolver {
  constructor(
    private readonly audit: AuditRepository,
    private readonly resealer: Resealer,
  ) {}

  @Requires('ADMIN')
  @Query(() => AuditEntryConnection, { description: 'Every mutation and upload, newest first.' })
  auditLog(@Args() args: AuditArgs): Promise<Connection<AuditEntry>> {
    const where = givenFields({
      callerId: args.callerId ?? undefined,
      action: args.action ?? undefined,
      targetId: args.targetId ?? undefined,
    });
    return connect(args, (request) => this.audit.page(request, where), bySeq);
  }

  @Requires('ADMIN')
  @Mutation(() => Resealing, {
    description:
      'Encrypts every stored secret under ASSAY_SECRET_KEY, so that ASSAY_FALLBACK_SECRET_KEY can go.',
  })
  resealSecrets(): Promise<Resealing> {
    return this.resealer.resealAll();
  }
}
