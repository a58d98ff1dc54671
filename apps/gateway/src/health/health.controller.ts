import { Controller, Get } from '@nestjs/common';
import { Database } from '#storage/database/database';
import { Requires } from '../access/access.ts';

/** The gateway listens only once it has migrated, so an answer from either route says that it has. */
@Controller('health')
export class HealthController {
  constructor(private readonly db: Database) {}

  @Requires('anyone')
  @Get('live')
  live(): { status: string } {
    return { status: 'ok' };
  }

  @Requires('anyone')
  @Get('ready')
  async ready(): Promise<{ status: string }> {
    await this.db.ping();
    return { status: 'ok' };
  }
}
