// The rules that turn a run into an exit status.
import { percent, whole } from '#core/figures';
import { hasEnoughResults } from '#core/summaries/summary';
import { withAdvice } from '../api/advice.ts';
import type { Verdict } from '../exit.ts';
import type { RunComparisonFieldsFragment, SummaryFieldsFragment } from '../generated/api.ts';
import type { MarginOptions } from '../program/options.ts';
import type { Outcome } from './outcome.ts';

export interface Check {
  name: string;
  verdict: Verdict;
  reason: string;
  /** The evidence, for the baseline's check. */
  comparison?: RunComparisonFieldsFragment;
}

const WORST_FIRST: Verdict[] = ['error', 'fail', 'inconclusive'];

export function verdictOf(checks: Check[]): Verdict {
  return WORST_FIRST.find((verdict) => checks.some((check) => check.verdict === verdict)) ?? 'pass';
}

/** Why the run's scores cannot be relied on, if they cannot. That is an error, never a pass or a fail. */
export function errorsOf(run: Outcome['run']): Check[] {
  const error = (name: string, reason: string): Check => ({ name, verdict: 'error', reason });
  const resume = `\`assay resume ${run.id}${run.status === 'PAUSED' ? ' --budget USD' : ''}\``;
  if (run.status !== 'COMPLETED') {
    const reason = run.statusReason ?? `The run is ${run.status.toLowerCase()}.`;
    return [error('The run completes', `${reason} To go on from here: ${resume}`)];
  }
  return run.summaries
    .filter((summary) => !hasEnoughResults(summary))
    .map(({ candidate: { label }, counted, total }) =>
      error(
        `${label} is scored`,
        `Only ${whole(counted)} of ${whole(total)} results count for ${label}. To redo the rest: ${resume}`,
      ),
    );
}

export function passRateCheck(
  { candidate: { label }, passRate }: SummaryFieldsFragment,
  least: number,
): Check {
  // A rate is a mean of means, which can fall a rounding error short of the share that it equals.
  const reached = passRate !== null && passRate >= least - 1e-9;
  return {
    name: `${label} passes ${percent(least)} or more`,
    verdict: reached ? 'pass' : 'fail',
    reason: `${label} passed ${percent(passRate)}, which ${reached ? 'meets' : 'is under'} the minimum of ${percent(least)}.`,
  };
}

export function baselineCheck(
  comparison: RunComparisonFieldsFragment,
  { onInconclusive = 'inconclusive' }: MarginOptions,
): Check {
  const { verdict, reason, comparable } = comparison;
  const check = { name: 'No worse than the baseline', reason: withAdvice(reason), comparison };
  if (verdict !== 'INCONCLUSIVE') return { ...check, verdict: verdict === 'PASS' ? 'pass' : 'fail' };
  if (onInconclusive === 'inconclusive') return { ...check, verdict: 'inconclusive' };
  // The option forgives noise. Runs that cannot be compared at all must not pass by it.
  if (onInconclusive === 'pass' && !comparable) {
    return {
      ...check,
      verdict: 'inconclusive',
      reason: `${reason} Runs that cannot be compared never count as a pass.`,
    };
  }
  return {
    ...check,
    verdict: onInconclusive,
    reason: `Inconclusive, which counts as a ${onInconclusive} here. ${reason}`,
  };
}
