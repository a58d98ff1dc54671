import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Requires } from '../access/access.ts';
import { sendDownload } from '../http/download.ts';
import type { ExportFormat } from './export-format.ts';
import { Exporter } from './exporter.ts';

/** The signature covers each query, so it holds only what a resolver put there. */
@Controller('exports')
export class ExportsController {
  constructor(private readonly exporter: Exporter) {}

  @Requires('signed-url')
  @Get('datasets/:id')
  async dataset(
    @Param('id') id: string,
    @Query() { version, format }: { version: string; format: ExportFormat },
    @Res() response: Response,
  ): Promise<void> {
    await sendDownload(response, await this.exporter.dataset({ id, version: Number(version) }, format));
  }

  @Requires('signed-url')
  @Get('runs/:id')
  async run(
    @Param('id') id: string,
    @Query() { format, includeSuperseded }: { format: ExportFormat; includeSuperseded: string },
    @Res() response: Response,
  ): Promise<void> {
    await sendDownload(response, await this.exporter.run(id, format, includeSuperseded === 'true'));
  }
}
