import type { CandidateRef } from '../plans/candidates.ts';
import { planned, type RunPlan } from '../plans/run-plan.ts';
import { RESULT_STATUSES, type ResultStatus } from '../results/result.ts';
import type { ScorerSpec } from '../scorers/scorer.ts';
import { Histogram } from '../statistics/histogram.ts';
import { meanInterval, rateInterval, SCORE_SCALE } from '../statistics/intervals.ts';
import { meanOf, Moments } from '../statistics/moments.ts';
import { PassCounts } from '../statistics/pass-at-k.ts';
import { MetricTally } from './metric-tally.ts';
import type { ResultColumns } from './result-columns.ts';
import { passes, type ScoreSummary, type StatusCounts, type Summary } from './summary.ts';

const UNSUPPORTED = RESULT_STATUSES.indexOf('UNSUPPORTED');
const ERROR = RESULT_STATUSES.indexOf('ERROR');

/** One scorer's figures. The entry is the unit, so its trials are averaged first. */
class ScoreTally {
  readonly passCounts: PassCounts;
  private readonly scores = new Moments();
  private readonly rates = new Moments();
  private counted = 0;
  private binary = true;

  constructor(
    readonly scorer: ScorerSpec,
    trials: number,
  ) {
    this.passCounts = new PassCounts(trials);
  }

  /** `verdicts`, where given, say which results passed. Otherwise the scorer's pass mark does. */
  add(values: Float64Array, from: number, to: number, verdicts?: Float64Array): void {
    let counted = 0;
    let passed = 0;
    for (let at = from; at < to; at++) {
      const value = values[at] ?? NaN;
      if (Number.isNaN(value)) continue;
      counted++;
      if (verdicts ? verdicts[at] === 1 : passes(this.scorer, value)) passed++;
      if (value !== 0 && value !== 1) this.binary = false;
    }
    if (counted === 0) return;
    this.counted += counted;
    this.scores.add(meanOf(values, from, to));
    this.rates.add(passed / counted);
    this.passCounts.add(counted, passed);
  }

  get summary(): ScoreSummary {
    const { counted, scores, rates } = this;
    return {
      counted,
      meanScore: scores.mean,
      meanScoreInterval: this.binary ? rateInterval(scores, counted) : meanInterval(scores, SCORE_SCALE),
      standardError: scores.count < 2 ? null : scores.standardError,
      passRate: rates.mean,
      passRateInterval: rateInterval(rates, counted),
    };
  }
}

/** Adds up one candidate's results, an entry at a time. */
export class CandidateTally {
  private readonly first: ScoreTally;
  private readonly others: ScoreTally[];
  private readonly metrics: MetricTally[];
  private readonly statuses = new Histogram();
  private readonly latencies = new Histogram();
  private readonly latency = new Moments();
  private readonly inputTokens = new Moments();
  private readonly outputTokens = new Moments();
  private readonly cost = new Moments();
  private unpriced = false;

  constructor({ scorers, trials }: RunPlan) {
    const [first, ...others] = scorers.map((scorer) => new ScoreTally(scorer, trials));
    this.first = planned(first);
    this.others = others;
    this.metrics = scorers.map(() => new MetricTally());
  }

  add(results: ResultColumns, from: number, to: number): void {
    this.first.add(results.score, from, to, results.passed);
    for (const [at, tally] of this.others.entries()) tally.add(planned(results.otherScores[at]), from, to);
    for (const [at, measured] of results.metrics.entries())
      if (measured) this.metrics[at]?.add(measured, from, to);
    for (let at = from; at < to; at++) {
      const status = results.status[at] ?? NaN;
      const latency = results.latency[at] ?? NaN;
      const cost = results.cost[at] ?? NaN;
      this.statuses.add(status);
      this.latencies.add(latency);
      this.latency.add(latency);
      this.inputTokens.add(results.inputTokens[at] ?? NaN);
      this.outputTokens.add(results.outputTokens[at] ?? NaN);
      this.cost.add(cost);
      if (Number.isNaN(cost) && status !== UNSUPPORTED && status !== ERROR) this.unpriced = true;
    }
  }

  summary(candidate: CandidateRef, total: number): Summary {
    const count = (status: ResultStatus): [string, number] => [
      status.toLowerCase(),
      this.statuses.counts.get(RESULT_STATUSES.indexOf(status)) ?? 0,
    ];
    const [p50 = null, p95 = null, p99 = null] = this.latencies.percentiles([0.5, 0.95, 0.99]);
    return {
      candidate,
      total,
      ...this.first.summary,
      statusCounts: Object.fromEntries(RESULT_STATUSES.map(count)) as StatusCounts,
      passAtK: this.first.passCounts.byK,
      scorers: [this.first, ...this.others].map(({ scorer, summary }, at) => ({
        scorer: scorer.name,
        ...summary,
        metrics: planned(this.metrics[at]).means,
      })),
      inputTokens: this.inputTokens.sum,
      outputTokens: this.outputTokens.sum,
      costUsd: this.unpriced ? null : this.cost.sum,
      meanLatencyMs: this.latency.mean,
      latencyP50Ms: p50,
      latencyP95Ms: p95,
      latencyP99Ms: p99,
    };
  }
}
