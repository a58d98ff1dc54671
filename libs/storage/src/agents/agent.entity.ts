import { Column, Entity } from 'typeorm';
import type { AgentSpec } from '#core/agents/agent';
import { StoredRecord } from '../database/record.ts';

@Entity('agents')
export class AgentRecord extends StoredRecord {
  @Column('text')
  name!: string;

  @Column('text', { name: 'system_prompt', nullable: true })
  systemPrompt!: string | null;

  @Column('text', { name: 'default_model', nullable: true })
  defaultModel!: string | null;

  @Column('boolean', { default: false })
  hidden!: boolean;

  @Column('boolean', { name: 'built_in', default: false })
  builtIn!: boolean;
}

/** What a run keeps of an agent. */
export function specOfAgent({ id, name, systemPrompt, defaultModel }: AgentRecord): AgentSpec {
  return { id, name, systemPrompt, defaultModel };
}
