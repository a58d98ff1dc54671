// The other end of starts.ts.
import { NestFactory } from '@nestjs/core';
import { ConfigModule } from '#config/config.module';
import { DocumentSweeper } from '#storage/documents/document-sweeper';
import { StorageModule } from '#storage/storage.module';

const { SeedModule } = await import(
  new URL('../../../dist/apps/gateway/src/seed/seed.module.js', import.meta.url).href
);
class Start {}

async function start(task) {
  const imports = [ConfigModule, StorageModule, ...(task === 'seed' ? [SeedModule] : [])];
  const root = { module: Start, imports, providers: [DocumentSweeper] };
  const app = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
  if (task === 'sweep') await app.get(DocumentSweeper).sweep();
  await app.close();
}

process.on('message', ({ task, env, replicas }: any) => {
  Object.assign(process.env, env);
  Promise.all(Array.from({ length: replicas }, () => start(task))).then(
    () => process.send?.('done'),
    (error) => process.send?.(error.stack),
  );
});
process.on('disconnect', () => process.exit(0));
