import { Injectable } from '@nestjs/common';
import { RedisConnections } from '#queue/redis';
import { Database } from '#storage/database/database';

/** A runner takes its jobs from Redis and its work from PostgreSQL, so it needs both. */
@Injectable()
export class Readiness {
  constructor(
    private readonly db: Database,
    private readonly redis: RedisConnections,
  ) {}

  async check(): Promise<void> {
    await Promise.all([this.db.ping(), this.redis.ping()]);
  }
}
