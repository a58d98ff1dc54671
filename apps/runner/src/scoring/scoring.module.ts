import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.ts';
import { AnswerScorer } from './answer-scorer.ts';
import { Offloader } from './offloader.ts';

@Module({ imports: [CallsModule], providers: [AnswerScorer, Offloader], exports: [AnswerScorer] })
export class ScoringModule {}
