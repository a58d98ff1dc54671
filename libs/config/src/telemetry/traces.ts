import type { Tracing } from './open-telemetry.ts';
import { telemetrySettings } from './telemetry-settings.ts';

/** Unset, and OpenTelemetry not loaded, unless an endpoint is set. Spans hold ids and counts, never a prompt. */
export let tracing: Tracing | undefined;

export async function startTraces(service: string): Promise<void> {
  const env = telemetrySettings();
  if (!env.OTEL_EXPORTER_OTLP_ENDPOINT && !env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) return;
  const library = await import('./open-telemetry.ts');
  tracing = new library.Tracing(service, env.OTEL_TRACES_SAMPLER_ARG);
}
