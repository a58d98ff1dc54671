import { Injectable } from '@nestjs/common';
import type { AgentEndpoint, AgentSpec, AgentTools } from '#core/agents/agent';
import { fillBody } from '#core/agents/body-template';
import { runToolLoop, stubbed } from '#core/agents/tool-loop';
import type { ToolStep } from '#core/agents/transcript';
import { CallError } from '#core/models/call-error';
import type { ModelReply, ModelRequest } from '#core/models/messages';
import { promptFor, requestFor, systemPromptFor, withFiles } from '#core/plans/prompts';
import { type PlanCandidate, planned } from '#core/plans/run-plan';
import { type Answer, type AnswerDetails, UnfinishedAnswer } from '#core/results/result';
import type { RunEntry } from '#runs/planning/run-entries';
import { Attachments } from '../attachments/attachments.ts';
import type { CallScope } from '../calls/call-scope.ts';
import { ModelCaller } from '../calls/model-caller.ts';
import { AgentConnections } from './agent-connections.ts';
import { askHttpAgent } from './http-agent.ts';
import { McpTools } from './mcp-tools.ts';

/** Gets one candidate's answer to one entry. */
@Injectable()
export class Answerer {
  constructor(
    private readonly caller: ModelCaller,
    private readonly attachments: Attachments,
    private readonly connections: AgentConnections,
  ) {}

  /** Throws a CallError where there is no answer. */
  async answer(candidate: PlanCandidate, entry: RunEntry, scope: CallScope): Promise<Answer> {
    const { agent } = candidate;
    const details: AnswerDetails = {};
    let answer: string;
    if (agent?.endpoint) {
      answer = await this.askEndpoint(agent, agent.endpoint, entry, scope);
      details.steps = null;
    } else {
      const { text, stopReason } = await this.askModel(candidate, entry, scope, details);
      answer = text;
      if (stopReason !== 'COMPLETE') details.stopReason = stopReason;
    }
    return { answer, details, latencyMs: Math.round(scope.latencyMs), answerSpend: scope.spend };
  }

  private askModel(
    candidate: PlanCandidate,
    entry: RunEntry,
    scope: CallScope,
    details: AnswerDetails,
  ): Promise<ModelReply> {
    const { plan } = scope.run;
    const { agent } = candidate;
    const model = planned(plan.models[candidate.model ?? '']);
    return this.attachments.withParts(entry.attachmentIds, model, scope.signal, (files, deliveries) => {
      if (deliveries.length > 0) details.deliveries = deliveries;
      const request = withFiles(requestFor(plan, candidate, entry.shape, entry), files);
      if (!agent?.tools) return this.caller.call(model.name, request, scope);
      details.steps = [];
      return this.askWithTools(
        agent,
        agent.tools,
        { model: model.name, request, steps: details.steps },
        scope,
      ).catch((error: unknown) => {
        throw error instanceof CallError ? new UnfinishedAnswer(error, details) : error;
      });
    });
  }

  private async askWithTools(
    agent: AgentSpec,
    { stubTools, mcpServers, ...caps }: AgentTools,
    { model, request, steps }: { model: string; request: ModelRequest; steps: ToolStep[] },
    scope: CallScope,
  ): Promise<ModelReply> {
    const servers = mcpServers.map((server) => new McpTools(agent, server, this.connections, scope));
    try {
      const tools = stubTools.map(stubbed);
      for (const server of servers) tools.push(...(await server.list()));
      // Only a run's first answers wait for the listing, so it is no part of an answer.
      scope.latencyMs = 0;
      scope.isUnderWay = false;
      scope.mostLatencyMs = caps.maxSeconds * 1000;
      return await runToolLoop(request, {
        ...caps,
        tools,
        steps,
        ask: (next) => this.caller.call(model, next, scope),
        workedMs: () => scope.latencyMs,
      });
    } finally {
      for (const server of servers) server.close();
    }
  }

  private askEndpoint(
    agent: AgentSpec,
    endpoint: AgentEndpoint,
    entry: RunEntry,
    scope: CallScope,
  ): Promise<string> {
    const { plan } = scope.run;
    const system = systemPromptFor(plan, { agent }, entry.shape, entry);
    const prompt = promptFor(plan.promptTemplate, entry.shape, entry);
    const body = fillBody(endpoint.bodyTemplate, { system, prompt }, entry.shape, entry);
    return this.connections.call({ agent, target: endpoint, limits: endpoint }, scope, (connection, signal) =>
      askHttpAgent(connection, { body, answerPointer: endpoint.answerPointer }, signal),
    );
  }
}
