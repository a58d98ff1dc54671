import { Args, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { badInput } from '#core/errors';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import type { RunRecord } from '#storage/runs/run.entity';
import { UrlSigner } from '../access/url-signer.ts';
import { Dataset } from '../datasets/dataset.types.ts';
import { Run } from '../runs/run.types.ts';
import { type ExportFormat, ExportFormatEnum } from './export-format.ts';

function FormatArg(defaultValue: ExportFormat): ParameterDecorator {
  return Args('format', { type: () => ExportFormatEnum, defaultValue, description: 'The kind of file.' });
}

@Resolver(() => Dataset)
export class DatasetExportResolver {
  constructor(private readonly signer: UrlSigner) {}

  @ResolveField(() => String, {
    description: 'Downloads this version. ZIP holds the attachments too, and imports as an identical copy.',
  })
  exportUrl(@Parent() { id, version }: DatasetRecord, @FormatArg('ZIP') format: ExportFormat): string {
    return this.signer.sign(`/exports/datasets/${id}`, { version: String(version), format });
  }
}

@Resolver(() => Run)
export class RunExportResolver {
  constructor(private readonly signer: UrlSigner) {}

  @ResolveField(() => String, {
    description: 'Downloads its results, as they are at that time, as CSV or JSONL.',
  })
  exportUrl(
    @Parent() { id }: RunRecord,
    @FormatArg('CSV') format: ExportFormat,
    @Args('includeSuperseded', {
      defaultValue: false,
      description: "Without it, a superseded run's export has no rows.",
    })
    includeSuperseded: boolean,
  ): string {
    if (format === 'ZIP') throw badInput("A run's results come as CSV or JSONL. ZIP is for datasets.");
    return this.signer.sign(`/exports/runs/${id}`, { format, includeSuperseded: String(includeSuperseded) });
  }
}
