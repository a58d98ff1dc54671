import { Global, Module } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { ApiKeyRepository } from '#storage/access/api-key.repository';
import { AuditRepository } from '#storage/access/audit.repository';
import { Resealer } from '#storage/secrets/resealer';
import { AccessGuard } from './access.guard.ts';
import { AdministrationResolver } from './administration.resolver.ts';
import { ApiKeysResolver } from './api-keys.resolver.ts';
import { AuditLog } from './audit-log.ts';
import { Authenticator } from './authenticator.ts';
import { UrlSigner } from './url-signer.ts';

@Global()
@Module({
  providers: [
    Authenticator,
    UrlSigner,
    ApiKeysResolver,
    ApiKeyRepository,
    AdministrationResolver,
    AuditLog,
    AuditRepository,
    Resealer,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_INTERCEPTOR, useExisting: AuditLog },
  ],
  exports: [Authenticator, UrlSigner],
})
export class AccessModule {}
