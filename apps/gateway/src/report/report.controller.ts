import { Readable } from 'node:stream';
import { Controller, Get, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import { RunRepository } from '#storage/runs/run.repository';
import { Requires } from '../access/access.ts';
import { sendDownload } from '../http/download.ts';
import { ReportService } from './report.service.ts';

@Controller('runs')
export class ReportController {
  constructor(
    private readonly runs: RunRepository,
    private readonly reports: ReportService,
  ) {}

  @Requires('signed-url')
  @Get(':id/report')
  async download(@Param('id') id: string, @Res() response: Response): Promise<void> {
    const bytes = Readable.from(await this.reports.render(await this.runs.get(id)));
    await sendDownload(response, { name: `report-${id}.html`, mediaType: 'text/html; charset=utf-8', bytes });
  }
}
