import { Module } from '@nestjs/common';
import { Readiness } from './readiness.ts';

@Module({ providers: [Readiness] })
export class OperationsModule {}
