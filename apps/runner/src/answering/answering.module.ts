import { Module } from '@nestjs/common';
import { AttachmentsModule } from '../attachments/attachments.module.ts';
import { CallsModule } from '../calls/calls.module.ts';
import { Answerer } from './answerer.ts';

@Module({ imports: [AttachmentsModule, CallsModule], providers: [Answerer], exports: [Answerer] })
export class AnsweringModule {}
