import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { UrlSigner } from '../access/url-signer.ts';
import { Run } from '../runs/run.types.ts';

@Resolver(() => Run)
export class ReportResolver {
  constructor(private readonly signer: UrlSigner) {}

  @ResolveField(() => String, {
    description:
      'Downloads its report: one HTML file that works offline. The link needs no key, and lasts an hour.',
  })
  reportUrl(@Parent() { id }: Run): string {
    return this.signer.sign(`/runs/${id}/report`);
  }
}
