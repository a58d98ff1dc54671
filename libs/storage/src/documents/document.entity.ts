import { Column, Entity } from 'typeorm';
import { StoredRecord } from '../database/record.ts';

/** One upload. Uploads of the same bytes keep their own names and share one stored object. */
@Entity('documents')
export class DocumentRecord extends StoredRecord {
  @Column('text')
  name!: string;

  @Column('text')
  sha256!: string;

  @Column('text', { name: 'media_type' })
  mediaType!: string;

  @Column('bigint')
  size!: number;
}
