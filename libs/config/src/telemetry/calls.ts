import { instruments } from './metrics.ts';
import { tracing } from './traces.ts';

export interface CallFacts {
  provider: string;
  model: string;
  purpose: string;
  runId: string;
  /** How many attempts came before this one. */
  retries: number;
}

interface Used {
  inputTokens: number | null;
  outputTokens: number | null;
}

/** `outcome` is `ok`, or one word for the kind of failure. It is never a message, which could quote a prompt. */
export type EndCall = (outcome: string, used?: Used | null, costUsd?: number | null) => void;

const UNWATCHED: EndCall = () => {};

/** Begins the metrics and the span of one attempt to call a model or an agent. */
export function watchCall({ provider, model, purpose, runId, retries }: CallFacts): EndCall {
  if (!instruments && !tracing) return UNWATCHED;
  const startedAt = performance.now();
  const endSpan = tracing?.begin(`chat ${model}`, {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': provider,
    'gen_ai.request.model': model,
    'assay.purpose': purpose,
    'assay.run.id': runId,
    'assay.retries': retries,
  });
  return (outcome, used, costUsd) => {
    const failed = outcome !== 'ok';
    endSpan?.(failed, {
      'error.type': failed ? outcome : undefined,
      'gen_ai.usage.input_tokens': used?.inputTokens ?? undefined,
      'gen_ai.usage.output_tokens': used?.outputTokens ?? undefined,
      'assay.cost_usd': costUsd ?? undefined,
    });
    if (!instruments) return;
    const labels = { provider, model, purpose };
    instruments.calls.inc({ ...labels, outcome });
    if (!failed) instruments.callSeconds.observe(labels, (performance.now() - startedAt) / 1000);
    if (retries > 0) instruments.retries.inc(labels);
    // A counter throws on a negative amount, and no provider's figure may fail a call that has been paid for.
    const [input, output, cost] = [used?.inputTokens ?? 0, used?.outputTokens ?? 0, costUsd ?? 0];
    if (input > 0) instruments.tokens.inc({ ...labels, direction: 'input' }, input);
    if (output > 0) instruments.tokens.inc({ ...labels, direction: 'output' }, output);
    if (cost > 0) instruments.costUsd.inc(labels, cost);
  };
}
