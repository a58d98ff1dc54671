import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.ts';
import { Answerer } from './answerer.ts';

@Module({ imports: [CallsModule], providers: [Answerer], exports: [Answerer] })
export class AnsweringModule {}
