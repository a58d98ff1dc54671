import { Global, Module } from '@nestjs/common';
import { Settings } from '#config/settings';
import { openDataSource } from './database/connect.ts';
import { Database } from './database/database.ts';
import { ObjectStore, openObjectStore } from './objects/object-store.ts';
import { SecretBox } from './secrets/secret-box.ts';

/** The connections. Repositories hold no state of their own, so each module lists those that it uses. */
@Global()
@Module({
  providers: [
    {
      provide: Database,
      inject: [Settings],
      useFactory: async ({ env }: Settings): Promise<Database> =>
        new Database(await openDataSource(env.DATABASE_URL)),
    },
    {
      provide: ObjectStore,
      inject: [Settings],
      useFactory: ({ env }: Settings): Promise<ObjectStore> => openObjectStore(env.S3_URL),
    },
    SecretBox,
  ],
  exports: [Database, ObjectStore, SecretBox],
})
export class StorageModule {}
