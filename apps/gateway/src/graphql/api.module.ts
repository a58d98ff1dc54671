import type { ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module } from '@nestjs/common';
import { APP_FILTER, APP_INTERCEPTOR, ModuleRef } from '@nestjs/core';
import { GraphQLModule, GraphQLSchemaHost } from '@nestjs/graphql';
import type { Request, Response } from 'express';
import {
  type DocumentNode,
  execute,
  type ExecutionArgs,
  type GraphQLSchema,
  OperationTypeNode,
  subscribe,
  validate,
} from 'graphql';
import type { ServerOptions } from 'graphql-ws';
import { log } from '#config/log';
import { badInput } from '#core/errors';
import { Authenticator } from '../access/authenticator.ts';
import { Drain } from '../http/drain.ts';
import { HttpModule } from '../http/http.module.ts';
import { SocketOperation } from '../http/requests.ts';
import { RequestContext } from './context.ts';
import { asRequestError, formatError, HttpErrorFilter, statusOf } from './errors.ts';
import { checkDepthAndCost } from './query-cost.ts';
import { checkRepeatedFields } from './query-merging.ts';
import { queryStore } from './query-store.ts';
import { parseWithinLimits } from './query-text.ts';
import { oversizedReply } from './reply-size.ts';
import { RequestFacts } from './request-facts.ts';
import { Sockets } from './sockets.ts';

/** The one check of limits for both transports. It comes before validation, which is itself costly. */
function readWithinLimits(schema: GraphQLSchema, query: string, variables: unknown): DocumentNode {
  const document = parseWithinLimits(query);
  checkDepthAndCost(schema, document, { ...(variables as object) });
  checkRepeatedFields(document);
  return document;
}

/** The query and variables as Apollo will read them. It refuses by itself any that are not of the right shape. */
function operationIn({ method, body, url }: Request): { query?: unknown; variables?: unknown } {
  if (method !== 'GET') return body as object;
  const parameters = new URL(url, 'http://gateway').searchParams;
  try {
    return { query: parameters.get('query'), variables: JSON.parse(parameters.get('variables') || '{}') };
  } catch {
    throw badInput('The `variables` parameter is not JSON.');
  }
}

const refuseHttpSubscriptions: ApolloServerPlugin = {
  requestDidStart: async () => ({
    didResolveOperation: async ({ operation }) => {
      if (operation?.operation !== OperationTypeNode.SUBSCRIPTION) return;
      throw asRequestError(
        badInput('A subscription needs a WebSocket. Connect to this address with graphql-ws.'),
      );
    },
  }),
};

const refuseOversizedReplies: ApolloServerPlugin = {
  requestDidStart: async () => ({
    willSendResponse: async ({ response: { body } }) => {
      if (body.kind === 'single')
        body.singleResult = oversizedReply(body.singleResult.data) ?? body.singleResult;
    },
  }),
};

function socketHooks(sockets: Sockets, drain: Drain, schemaOf: () => GraphQLSchema): ServerOptions {
  const operationOf = (args: ExecutionArgs): SocketOperation => args.rootValue as SocketOperation;
  return {
    onConnect: (socket) => sockets.admit(socket),
    async onSubscribe(socket, _id, { query, variables: variableValues, operationName }) {
      const operation = new SocketOperation();
      try {
        const caller = await sockets.accept(socket);
        operation.facts.callerId = caller.id;
        const schema = schemaOf();
        const document = readWithinLimits(schema, query, variableValues);
        const errors = validate(schema, document);
        if (errors.length > 0) {
          operation.end(statusOf(errors[0]));
          return errors;
        }
        const contextValue = new RequestContext(caller);
        return { schema, document, operationName, variableValues, contextValue, rootValue: operation };
      } catch (error) {
        operation.end(statusOf(error));
        return [asRequestError(error)];
      }
    },
    execute: (args) => drain.track(() => operationOf(args).serve(() => execute(args))),
    subscribe: (args) => operationOf(args).serve(() => subscribe(args)),
    onNext: (_socket, _id, _payload, _args, { data }) => oversizedReply(data),
  };
}

function apiOptions(
  authenticator: Authenticator,
  sockets: Sockets,
  drain: Drain,
  modules: ModuleRef,
): ApolloDriverConfig {
  const schemaOf = (): GraphQLSchema => modules.get(GraphQLSchemaHost, { strict: false }).schema;
  return {
    autoSchemaFile: true,
    sortSchema: true,
    graphiql: false,
    logger: log,
    introspection: true,
    // A query must come with its text, for the limits to see it.
    persistedQueries: false,
    documentStore: queryStore(),
    includeStacktraceInErrorResponses: false,
    autoTransformHttpErrors: false,
    plugins: [
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      // It would wrap every field of every reply, to conclude each time that nothing may be cached.
      ApolloServerPluginCacheControlDisabled(),
      refuseHttpSubscriptions,
      refuseOversizedReplies,
    ],
    formatError,
    async context({ req, res }: { req: Request; res: Response }): Promise<RequestContext> {
      res.setHeader('Cache-Control', 'no-store');
      try {
        const { query, variables } = operationIn(req);
        if (query && typeof query === 'string') readWithinLimits(schemaOf(), query, variables);
        return new RequestContext(await authenticator.callerOf(req));
      } catch (error) {
        throw asRequestError(error);
      }
    },
    subscriptions: { 'graphql-ws': { ...socketHooks(sockets, drain, schemaOf), server: sockets.server } },
  };
}

@Module({ providers: [Sockets], exports: [Sockets] })
class SocketsModule {}

@Module({
  imports: [
    HttpModule,
    GraphQLModule.forRootAsync<ApolloDriverConfig>({
      driver: ApolloDriver,
      imports: [SocketsModule],
      inject: [Authenticator, Sockets, Drain, ModuleRef],
      useFactory: apiOptions,
    }),
  ],
  providers: [
    { provide: APP_FILTER, useClass: HttpErrorFilter },
    { provide: APP_INTERCEPTOR, useClass: RequestFacts },
  ],
})
export class ApiModule {}
