import { Module } from '@nestjs/common';
import { AttachmentsModule } from '../attachments/attachments.module.ts';
import { CallsModule } from '../calls/calls.module.ts';
import { AnswerScorer } from './answer-scorer.ts';
import { Offloader } from './offloader.ts';

@Module({
  imports: [AttachmentsModule, CallsModule],
  providers: [AnswerScorer, Offloader],
  exports: [AnswerScorer],
})
export class ScoringModule {}
