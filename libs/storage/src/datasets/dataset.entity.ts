import { Column, DeleteDateColumn, Entity } from 'typeorm';
import { StoredRecord } from '../database/record.ts';

@Entity('datasets')
export class DatasetRecord extends StoredRecord {
  @Column('text')
  name!: string;

  @Column('boolean', { name: 'built_in', default: false })
  builtIn!: boolean;

  @Column('boolean', { default: false })
  frozen!: boolean;

  /** The latest version. */
  @Column('integer', { default: 0 })
  version!: number;

  /** The slot that the next new entry takes. */
  @Column('integer', { name: 'next_slot', default: 1 })
  nextSlot!: number;

  /** A deleted dataset's rows stay for as long as a run shows them. */
  @DeleteDateColumn({ name: 'deleted_at', type: 'timestamptz' })
  deletedAt!: Date | null;
}
