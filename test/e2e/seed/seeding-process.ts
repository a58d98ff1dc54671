// Does what a gateway's start does about seeds, once for each message, without the seconds that the rest of it takes.
import { NestFactory } from '@nestjs/core';
import { ConfigModule } from '#config/config.module';
import { StorageModule } from '#storage/storage.module';

const { SeedModule } = await import(
  new URL('../../../dist/apps/gateway/src/seed/seed.module.js', import.meta.url).href
);
class Start {}

async function start() {
  const imports = [ConfigModule, StorageModule, SeedModule];
  const app = await NestFactory.createApplicationContext(
    { module: Start, imports },
    { logger: false, abortOnError: false },
  );
  await app.close();
}

process.on('message', ({ env, replicas }: any) => {
  Object.assign(process.env, env);
  Promise.all(Array.from({ length: replicas }, start)).then(
    () => process.send?.('seeded'),
    (error) => process.send?.(error.stack),
  );
});
process.on('disconnect', () => process.exit(0));
