import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

/** Agents with tools, and agents behind a URL. */
export class AgentTools1798898080000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE agents
        ADD stub_tools json NOT NULL DEFAULT '[]',
        ADD mcp_servers json NOT NULL DEFAULT '[]',
        ADD max_steps integer,
        ADD max_seconds double precision,
        ADD endpoint json,
        ADD sealed_connections text;
    `);
  }
}
