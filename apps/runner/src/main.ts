import { NestFactory } from '@nestjs/core';
import { nestLogger } from '#config/log';
import { runService } from '#config/run-service';
import { Readiness } from './operations/readiness.ts';
import { RunnerModule } from './runner.module.ts';

await runService('runner', async () => {
  const app = await NestFactory.createApplicationContext(RunnerModule, {
    logger: nestLogger,
    abortOnError: false,
  });
  return { ready: () => app.get(Readiness).check(), close: () => app.close() };
});
