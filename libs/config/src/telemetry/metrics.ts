import type * as Prometheus from 'prom-client';

const SECONDS = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160, 320];
const LAG_SECONDS = [0.1, 0.5, 1, 5, 15, 60, 300, 1800, 7200, 86_400];

type CallLabel = 'provider' | 'model' | 'purpose';

/** What a service counts about itself. docs/operations.md describes each. */
export class Instruments {
  readonly calls: Prometheus.Counter<CallLabel | 'outcome'>;
  readonly callSeconds: Prometheus.Histogram<CallLabel>;
  readonly retries: Prometheus.Counter<CallLabel>;
  readonly tokens: Prometheus.Counter<CallLabel | 'direction'>;
  readonly costUsd: Prometheus.Counter<CallLabel>;
  readonly webhookLag: Prometheus.Histogram<'outcome'>;
  readonly requestSeconds: Prometheus.Histogram<'route' | 'status'>;

  constructor(readonly library: typeof Prometheus) {
    const counter = <T extends string>(name: string, help: string, labelNames: T[]): Prometheus.Counter<T> =>
      new library.Counter({ name, help, labelNames });
    const histogram = <T extends string>(
      name: string,
      help: string,
      labelNames: T[],
      buckets = SECONDS,
    ): Prometheus.Histogram<T> => new library.Histogram({ name, help, labelNames, buckets });
    const call: CallLabel[] = ['provider', 'model', 'purpose'];
    this.calls = counter('assay_calls_total', 'Attempts to call a model or an agent.', [...call, 'outcome']);
    this.callSeconds = histogram('assay_call_duration_seconds', 'The time of attempts that succeeded.', call);
    this.retries = counter('assay_retries_total', 'Attempts that repeated a failed one.', call);
    this.tokens = counter('assay_tokens_total', 'Tokens that providers reported.', [...call, 'direction']);
    this.costUsd = counter('assay_cost_usd_total', 'The cost of calls to priced models.', call);
    this.webhookLag = histogram(
      'assay_webhook_lag_seconds',
      'From an event to each attempt to deliver it.',
      ['outcome'],
      LAG_SECONDS,
    );
    this.requestSeconds = histogram('assay_request_duration_seconds', 'The time of HTTP requests.', [
      'route',
      'status',
    ]);
    library.collectDefaultMetrics();
  }
}

/** Unset, and the library not loaded, in a service that has no port to be scraped on. */
export let instruments: Instruments | undefined;

export async function startMetrics(): Promise<Instruments> {
  const library = await import('prom-client');
  return (instruments ??= new Instruments(library));
}

/** One attempt to deliver a webhook has ended, this long after its event. */
export function recordWebhook(outcome: 'delivered' | 'failed', lagSeconds: number): void {
  instruments?.webhookLag.observe({ outcome }, lagSeconds);
}
