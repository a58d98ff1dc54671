import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.ts';
import { AnswerScorer } from './answer-scorer.ts';

@Module({ imports: [CallsModule], providers: [AnswerScorer], exports: [AnswerScorer] })
export class ScoringModule {}
