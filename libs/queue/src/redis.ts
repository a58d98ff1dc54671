import { Injectable } from '@nestjs/common';
import { Redis, type RedisOptions } from 'ioredis';
import { log } from '#config/log';
import { Settings } from '#config/settings';

/** Redis may lose everything at any moment, so no caller's result may depend on one of its replies. */
@Injectable()
export class RedisConnections {
  readonly prefix: string;
  /** For ordinary commands, which fail rather than wait out an outage. */
  readonly commands: Redis;
  private readonly all: Redis[] = [];

  constructor(private readonly settings: Settings) {
    this.prefix = settings.env.ASSAY_REDIS_PREFIX;
    this.commands = this.open({ maxRetriesPerRequest: 1, commandTimeout: 2000 });
  }

  /** A connection that keeps reconnecting, and is closed with the service. */
  open(options: RedisOptions = {}): Redis {
    const client = new Redis(this.settings.env.REDIS_URL, {
      maxRetriesPerRequest: null,
      enableReadyCheck: false,
      retryStrategy: (tries) => Math.min(tries * 100, 500),
      ...options,
    });
    let reported = false;
    client.on('ready', () => (reported = false));
    client.on('error', (err) => {
      if (!reported) log.warn({ err }, 'Redis cannot be reached');
      reported = true;
    });
    this.all.push(client);
    return client;
  }

  async ping(): Promise<void> {
    await this.commands.ping();
  }

  onApplicationShutdown(): void {
    for (const client of this.all) client.disconnect();
  }
}
