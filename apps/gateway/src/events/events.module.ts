import { Module } from '@nestjs/common';
import { RunEventRepository } from '#storage/events/run-event.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { EventFeed } from './event-feed.ts';
import { EventsResolver } from './events.resolver.ts';

@Module({ providers: [EventsResolver, EventFeed, RunEventRepository, RunRepository] })
export class EventsModule {}
