import { Global, Module } from '@nestjs/common';
import { Settings } from './settings.ts';

@Global()
@Module({ providers: [Settings], exports: [Settings] })
export class ConfigModule {}
