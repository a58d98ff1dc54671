import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { json } from 'express';
import { listen } from '#config/listen';
import { nestLogger } from '#config/log';
import { runService } from '#config/run-service';
import { LIMITS } from '#core/limits';
import { Database } from '#storage/database/database';
import { Authenticator } from './access/authenticator.ts';
import { GatewayModule } from './gateway.module.ts';
import { Drain } from './http/drain.ts';
import { Origins } from './http/origins.ts';
import { observeRequests } from './http/requests.ts';
import { safeHeaders } from './http/safe-headers.ts';
import { servePlayground } from './playground/playground.ts';

await runService('gateway', async ({ env }) => {
  const app = await NestFactory.create<NestExpressApplication>(GatewayModule, {
    logger: nestLogger,
    abortOnError: false,
    // Uploads are streamed, whatever their content type.
    bodyParser: false,
    forceCloseConnections: true,
  });
  const drain = app.get(Drain);
  app.disable('x-powered-by').disable('etag');
  app.use(drain.trackRequests, observeRequests, safeHeaders, app.get(Origins).cors, servePlayground());
  // A stranger's body is never read, and so introspection needs a key too.
  app.use('/graphql', app.get(Authenticator).admit, json({ limit: LIMITS.requestBytes }));
  await app.init();

  const server = app.getHttpServer();
  // Longer than a load balancer keeps an idle connection, and long enough for a large file on a slow line.
  server.keepAliveTimeout = 75_000;
  server.requestTimeout = 3_600_000;
  await listen(server, env.ASSAY_PORT, env.ASSAY_HOST);
  return {
    ready: () => app.get(Database).ping(),
    close: () => drain.finish(server).then(() => app.close()),
  };
});
