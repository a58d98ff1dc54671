import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { json } from 'express';
import { nestLogger } from '#config/log';
import { SettingError } from '#config/read-settings';
import { runService } from '#config/run-service';
import { LIMITS } from '#core/limits';
import { GatewayModule } from './gateway.module.ts';
import { servePlayground } from './playground/playground.ts';

await runService('gateway', async ({ env }) => {
  const app = await NestFactory.create<NestExpressApplication>(GatewayModule, {
    logger: nestLogger,
    abortOnError: false,
    // Uploads are streamed, whatever their content type.
    bodyParser: false,
    forceCloseConnections: true,
  });
  app.disable('x-powered-by');
  app.use(servePlayground());
  app.use('/graphql', json({ limit: LIMITS.requestBytes }));
  await app.init();
  await app.listen(env.ASSAY_PORT, env.ASSAY_HOST).catch((error: NodeJS.ErrnoException) => {
    throw new SettingError(`Cannot listen on port ${env.ASSAY_PORT} of ${env.ASSAY_HOST} (${error.code}).`);
  });
  return app;
});
