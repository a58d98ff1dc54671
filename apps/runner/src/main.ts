import { NestFactory } from '@nestjs/core';
import { nestLogger } from '#config/log';
import { runService } from '#config/run-service';
import { RunnerModule } from './runner.module.ts';

await runService('runner', () =>
  NestFactory.createApplicationContext(RunnerModule, { logger: nestLogger, abortOnError: false }),
);
