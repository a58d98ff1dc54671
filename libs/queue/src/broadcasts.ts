import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { RedisConnections } from './redis.ts';

/** Each says only that something in PostgreSQL is worth reading now. Listeners also poll, so one may be lost. */
export type Topic = 'run-stopped' | 'providers-changed';

@Injectable()
export class Broadcasts {
  private readonly channel: string;
  private readonly listeners = new EventEmitter();

  constructor(private readonly redis: RedisConnections) {
    this.channel = `${redis.prefix}:broadcasts`;
    const subscriber = redis.open();
    subscriber.on('message', (_channel, topic: string) => this.listeners.emit(`topic:${topic}`));
    subscriber.subscribe(this.channel).catch(() => {});
  }

  send(topic: Topic): void {
    this.redis.commands.publish(this.channel, topic).catch(() => {});
  }

  on(topic: Topic, listener: () => void): void {
    this.listeners.on(`topic:${topic}`, listener);
  }
}
