import type { IncomingHttpHeaders } from 'node:http';
import {
  type Attributes,
  defaultTextMapGetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  type Tracer,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import {
  detectResources,
  resourceAttributesEnvDetector,
  serviceNameEnvDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  ParentBasedSampler,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from '@opentelemetry/sdk-trace';

export type EndSpan = (failed: boolean, attributes: Attributes, name?: string) => void;

/** Sends spans over OTLP/HTTP. The exporter reads the standard OTEL_EXPORTER_OTLP_* variables itself. */
export class Tracing {
  private readonly propagator = new W3CTraceContextPropagator();
  private readonly provider: TracerProvider;
  private readonly tracer: Tracer;

  constructor(service: string, sampledShare: number) {
    this.provider = new TracerProvider({
      resource: resourceFromAttributes({ 'service.name': `assay-${service}` }).merge(
        detectResources({ detectors: [resourceAttributesEnvDetector, serviceNameEnvDetector] }),
      ),
      sampler: new ParentBasedSampler({ root: new TraceIdRatioBasedSampler(sampledShare) }),
      spanProcessors: [new BatchSpanProcessor({ exporter: new OTLPTraceExporter() })],
    });
    this.tracer = this.provider.getTracer('assay');
  }

  /** A span for a call that Assay makes or, given its headers, for a request that it serves. */
  begin(name: string, attributes: Attributes, headers?: IncomingHttpHeaders): EndSpan {
    const parent = this.propagator.extract(ROOT_CONTEXT, headers, defaultTextMapGetter);
    const kind = headers ? SpanKind.SERVER : SpanKind.CLIENT;
    const span = this.tracer.startSpan(name, { kind, attributes }, parent);
    return (failed, more, finalName = name) => {
      if (failed) span.setStatus({ code: SpanStatusCode.ERROR });
      span.updateName(finalName).setAttributes(more).end();
    };
  }

  /** Sends what is left. */
  stop(): Promise<void> {
    return this.provider.shutdown();
  }
}
