import { Injectable } from '@nestjs/common';
import type { Connections } from '#core/agents/targets';
import { SecretBox } from '../secrets/secret-box.ts';
import type { AgentRecord } from './agent.entity.ts';

/** Seals and opens the URLs and headers of an agent. */
@Injectable()
export class ConnectionVault {
  constructor(private readonly box: SecretBox) {}

  seal(connections: Connections): string | null {
    return Object.keys(connections).length > 0 ? this.box.seal(JSON.stringify(connections)) : null;
  }

  open(agent: Pick<AgentRecord, 'sealedConnections'> | null): Connections {
    return agent?.sealedConnections
      ? (JSON.parse(this.box.open(agent.sealedConnections)) as Connections)
      : {};
  }
}
