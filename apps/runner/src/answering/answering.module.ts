import { Module } from '@nestjs/common';
import { AgentRepository } from '#storage/agents/agent.repository';
import { ConnectionVault } from '#storage/agents/connection-vault';
import { AttachmentsModule } from '../attachments/attachments.module.ts';
import { CallsModule } from '../calls/calls.module.ts';
import { AgentConnections } from './agent-connections.ts';
import { Answerer } from './answerer.ts';

@Module({
  imports: [AttachmentsModule, CallsModule],
  providers: [Answerer, AgentConnections, AgentRepository, ConnectionVault],
  exports: [Answerer],
})
export class AnsweringModule {}
