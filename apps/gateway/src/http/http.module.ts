import { Global, Module } from '@nestjs/common';
import { Drain } from './drain.ts';
import { Origins } from './origins.ts';

@Global()
@Module({ providers: [Drain, Origins], exports: [Drain, Origins] })
export class HttpModule {}
