import { Column, Entity } from 'typeorm';
import {
  type AgentEndpoint,
  type AgentSpec,
  DEFAULT_CAPS,
  type McpServer,
  type StubTool,
} from '#core/agents/agent';
import { StoredRecord } from '../database/record.ts';

@Entity('agents')
export class AgentRecord extends StoredRecord {
  @Column('text')
  name!: string;

  @Column('text', { name: 'system_prompt', nullable: true })
  systemPrompt!: string | null;

  @Column('text', { name: 'default_model', nullable: true })
  defaultModel!: string | null;

  @Column('json', { name: 'stub_tools', default: [] })
  stubTools!: StubTool[];

  @Column('json', { name: 'mcp_servers', default: [] })
  mcpServers!: McpServer[];

  @Column('integer', { name: 'max_steps', nullable: true })
  maxSteps!: number | null;

  @Column('double precision', { name: 'max_seconds', nullable: true })
  maxSeconds!: number | null;

  @Column('json', { nullable: true })
  endpoint!: AgentEndpoint | null;

  /** The whole URLs and the headers of its endpoint or MCP servers. */
  @Column('text', { name: 'sealed_connections', nullable: true })
  sealedConnections!: string | null;

  @Column('boolean', { default: false })
  hidden!: boolean;

  @Column('boolean', { name: 'built_in', default: false })
  builtIn!: boolean;
}

/** What a run keeps of an agent. */
export function specOfAgent(agent: Pick<AgentRecord, 'id' | 'name'> & Partial<AgentRecord>): AgentSpec {
  const {
    id,
    name,
    systemPrompt = null,
    defaultModel = null,
    stubTools = [],
    mcpServers = [],
    endpoint,
  } = agent;
  const maxSteps = agent.maxSteps ?? DEFAULT_CAPS.maxSteps;
  const maxSeconds = agent.maxSeconds ?? DEFAULT_CAPS.maxSeconds;
  return {
    id,
    name,
    systemPrompt,
    defaultModel,
    ...(stubTools.length + mcpServers.length > 0 && {
      tools: { stubTools, mcpServers, maxSteps, maxSeconds },
    }),
    ...(endpoint && { endpoint }),
  };
}
