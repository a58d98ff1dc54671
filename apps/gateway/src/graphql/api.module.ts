import {
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import type { Request } from 'express';
import type { Context as SocketContext } from 'graphql-ws';
import { Authenticator } from '../access/authenticator.ts';
import { RequestContext } from './context.ts';
import { asRequestError, formatError, HttpErrorFilter } from './errors.ts';

function authorizationOf({ connectionParams }: SocketContext): unknown {
  return connectionParams?.authorization ?? connectionParams?.Authorization;
}

function apiOptions(authenticator: Authenticator): ApolloDriverConfig {
  return {
    autoSchemaFile: true,
    sortSchema: true,
    graphiql: false,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    autoTransformHttpErrors: false,
    plugins: [ApolloServerPluginUsageReportingDisabled(), ApolloServerPluginSchemaReportingDisabled()],
    formatError,
    // The key is checked before the query is even parsed, so introspection needs one too.
    async context(source: { req: Request } | SocketContext): Promise<RequestContext> {
      if (!('req' in source))
        return new RequestContext(() => authenticator.identify(authorizationOf(source)));
      const principal = await authenticator
        .identify(source.req.headers.authorization)
        .catch((error: unknown) => {
          throw asRequestError(error);
        });
      return new RequestContext(() => Promise.resolve(principal));
    },
    subscriptions: {
      'graphql-ws': {
        onConnect: (socket) => authenticator.accepts(authorizationOf(socket)),
      },
    },
  };
}

@Module({
  imports: [
    GraphQLModule.forRootAsync<ApolloDriverConfig>({
      driver: ApolloDriver,
      inject: [Authenticator],
      useFactory: apiOptions,
    }),
  ],
  providers: [{ provide: APP_FILTER, useClass: HttpErrorFilter }],
})
export class ApiModule {}
