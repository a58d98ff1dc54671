import { Column, Entity } from 'typeorm';
import type { Role } from '#core/access/roles';
import { StoredRecord } from '../database/record.ts';

@Entity('audit_entries')
export class AuditEntryRecord extends StoredRecord {
  @Column('text', { name: 'caller_id' })
  callerId!: string;

  @Column('text', { name: 'caller_name' })
  callerName!: string;

  @Column('text')
  role!: Role;

  @Column('text')
  action!: string;

  @Column('text')
  arguments!: string;

  @Column('text', { name: 'request_id', nullable: true })
  requestId!: string | null;

  @Column('text', { nullable: true })
  outcome!: string | null;

  @Column('text', { name: 'target_id', nullable: true })
  targetId!: string | null;
}
