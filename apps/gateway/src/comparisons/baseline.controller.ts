import { Readable } from 'node:stream';
import { Controller, Get, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import { writeBaseline } from '#core/comparisons/baseline-file';
import { RunComparer } from '#runs/outcomes/run-comparer';
import { RunRepository } from '#storage/runs/run.repository';
import { Requires } from '../access/access.ts';
import { sendDownload } from '../http/download.ts';

@Controller('runs')
export class BaselineController {
  constructor(
    private readonly runs: RunRepository,
    private readonly comparer: RunComparer,
  ) {}

  @Requires('signed-url')
  @Get(':id/baseline')
  async download(@Param('id') id: string, @Res() response: Response): Promise<void> {
    const bytes = Readable.from(writeBaseline(await this.comparer.portable(await this.runs.get(id))));
    await sendDownload(response, { name: `baseline-${id}.json`, mediaType: 'application/json', bytes });
  }
}
