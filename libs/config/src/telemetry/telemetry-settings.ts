import { z } from 'zod';
import { readSettings, urlLike, wholeNumber } from '../read-settings.ts';

const port = wholeNumber(1, 65_535).optional();
const endpoint = urlLike(/^https?$/, 'http://collector:4318').optional();
const SHARE = 'must be a number from 0 to 1';

const variables = z.object({
  ASSAY_GATEWAY_METRICS_PORT: port,
  ASSAY_RUNNER_METRICS_PORT: port,
  OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: endpoint,
  OTEL_TRACES_SAMPLER_ARG: z.coerce.number(SHARE).min(0, SHARE).max(1, SHARE).default(1),
});

export const telemetrySettings = (): z.infer<typeof variables> => readSettings(variables);
