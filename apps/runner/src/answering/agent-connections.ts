import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { AgentSpec } from '#core/agents/agent';
import { type Connection, holdsSecrets, type Target } from '#core/agents/targets';
import { AssayError, quoted } from '#core/errors';
import { CallError } from '#core/models/call-error';
import type { ModelReply, ModelRequest } from '#core/models/messages';
import { Broadcasts } from '#queue/broadcasts';
import { AgentRepository } from '#storage/agents/agent.repository';
import { ConnectionVault } from '#storage/agents/connection-vault';
import type { CallScope } from '../calls/call-scope.ts';
import type { Endpoint } from '../calls/endpoint.ts';
import { ModelCaller } from '../calls/model-caller.ts';
import { patiently } from '../patiently.ts';

/** A lost broadcast delays a changed header by no more than this. */
const REFRESH_MS = 5000;

const LOOKUP_MS = 500;

const NO_REQUEST: ModelRequest = { system: null, messages: [] };
const NO_REPLY: ModelReply = { text: '', stopReason: 'COMPLETE', toolCalls: [], usage: null };

export interface Destination {
  agent: AgentSpec;
  target: Target;
  limits: Endpoint['limits'];
}

/** Reaches agents' endpoints and MCP servers. A plan holds no secret, so a mended header reaches a run in progress. */
@Injectable()
export class AgentConnections {
  private readonly loaded = new LRUCache<string, Promise<Connection>>({ max: 1000, ttl: REFRESH_MS });

  constructor(
    private readonly agents: AgentRepository,
    private readonly vault: ConnectionVault,
    private readonly caller: ModelCaller,
    broadcasts: Broadcasts,
  ) {
    broadcasts.on('providers-changed', () => this.loaded.clear());
  }

  /** Does `attempt` under the limits, deadlines and retries that calls to models have. */
  async call<T>(
    { agent, target, limits }: Destination,
    scope: CallScope,
    attempt: (connection: Connection, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const known = await this.connectionTo(agent, target);
    let value: T | undefined;
    const generate = async (_request: ModelRequest, signal: AbortSignal): Promise<ModelReply> => {
      // The secrets may have changed during the wait, but an outage of the database must not run down the deadline.
      const connection = await Promise.race([this.connectionTo(agent, target), sleep(LOOKUP_MS, known)]);
      value = await attempt(connection, signal);
      return NO_REPLY;
    };
    const name = `${target.url} (${agent.name}, ${target.connectionId.slice(0, 8)})`;
    await this.caller.callThrough({ name, limits, client: { generate } }, NO_REQUEST, scope);
    return value as T;
  }

  private connectionTo(agent: AgentSpec, target: Target): Promise<Connection> {
    const key = `${target.connectionId}:${holdsSecrets(target)}`;
    const known = this.loaded.get(key);
    if (known) return known;
    const connection = this.load(agent, target).catch((error: unknown) => {
      throw error instanceof AssayError ? new CallError('model', error.message) : error;
    });
    this.loaded.set(key, connection);
    return connection;
  }

  private async load({ id, name }: AgentSpec, target: Target): Promise<Connection> {
    const stored = this.vault.open(await patiently(() => this.agents.find(id)))[target.connectionId];
    if (stored) return stored;
    if (!holdsSecrets(target)) return { url: target.url, headers: {} };
    throw new CallError(
      'model',
      `The agent ${quoted(name)} was deleted or given another URL after this run started, and its secrets for ` +
        `${target.url} are gone. Start a new run.`,
    );
  }
}
