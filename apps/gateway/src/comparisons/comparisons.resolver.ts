import { Args, Context, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Comparison } from '#core/comparisons/comparison';
import type { Gate } from '#core/comparisons/gate';
import type { Recommendation } from '#core/comparisons/recommendation';
import { StoredGates } from '#runs/outcomes/stored-gates';
import type { RunRecord } from '#storage/runs/run.entity';
import { UrlSigner } from '../access/url-signer.ts';
import type { RequestContext } from '../graphql/context.ts';
import { IncludeSupersededArg, isWithdrawn } from '../results/superseded.ts';
import { Run } from '../runs/run.types.ts';
import { ComparisonType, GateType, MarginArgs, RecommendationType } from './comparison.types.ts';
import { ComparisonsService } from './comparisons.service.ts';

@Resolver(() => Run)
export class ComparisonsResolver {
  constructor(
    private readonly service: ComparisonsService,
    private readonly gates: StoredGates,
    private readonly signer: UrlSigner,
  ) {}

  @ResolveField(() => [ComparisonType], { description: 'Every pair of candidates.' })
  comparisons(@Parent() run: RunRecord, @Context() context: RequestContext): Promise<Comparison[]> {
    return this.service.comparisons(run, context);
  }

  @ResolveField(() => RecommendationType, {
    description: 'Which candidate to ship, or that the data cannot tell.',
  })
  recommendation(
    @Parent() run: RunRecord,
    @Args() { margin }: MarginArgs,
    @Context() context: RequestContext,
  ): Promise<Recommendation> {
    return this.service.recommendation(run, margin, context);
  }

  @ResolveField(() => GateType, {
    nullable: true,
    description:
      'Its verdict against the baseline that its evaluation had when it ended. Null until then, or with none.',
  })
  gate(@Parent() run: RunRecord, @Context() context: RequestContext): Promise<Gate | null> {
    return context.load(this.gates.ofMany, run);
  }

  @ResolveField(() => String, {
    nullable: true,
    description:
      "A JSON file for `compareRunToFile` on any server. It holds hashes, scores and the scorers' settings, " +
      'and no entry or answer. Null for a superseded run.',
  })
  baselineUrl(@Parent() run: RunRecord, @IncludeSupersededArg() includeSuperseded: boolean): string | null {
    return isWithdrawn(run, includeSuperseded) ? null : this.signer.sign(`/runs/${run.id}/baseline`);
  }
}
