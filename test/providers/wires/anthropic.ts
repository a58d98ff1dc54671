import { demand, demandPortable, onlyKeys, SIGNATURE } from './wire.ts';

const error = (type, message, details?) => ({ type: 'error', error: { type, message, details } });
const invalid = (message) => error('invalid_request_error', message);

export const anthropic = {
  name: 'ANTHROPIC',
  kind: 'ANTHROPIC',
  takesPdf: true,
  model: 'claude-sonnet-4-6',
  defaultCap: 16_384,
  path: /^\/v1\/messages$/,
  lists: { '/v1/models': { data: [{ id: 'one' }, { id: 'two' }], has_more: false } },
  stops: {
    TRUNCATED: ['max_tokens', 'model_context_window_exceeded'],
    REFUSED: ['refusal'],
    FAILED: ['schema_enforcement_failed', 'pause_turn', 'novel'],
  },

  read(body, headers) {
    const sampling = headers['anthropic-version'] === '2023-06-01' ? 'temperature' : '';
    onlyKeys(body, `model max_tokens system messages thinking output_config tools ${sampling}`);
    demand(body.max_tokens > (body.thinking?.budget_tokens ?? 0), 'max_tokens is missing or too low');
    demand(body.messages.at(-1).role === 'user', 'This model does not support prefill');
    const turns = body.messages.map(({ content }) =>
      Array.isArray(content) ? content : [{ type: 'text', text: content }],
    );
    const ofType = (...types) => turns.flat().filter(({ type }) => types.includes(type));
    demand(
      ofType('text').every(({ text }) => text.trim()),
      'text content blocks must be non-empty',
    );
    const results = ofType('tool_result').map(({ tool_use_id, content }) => ({
      name: ofType('tool_use').find(({ id }) => id === tool_use_id).name,
      text: content,
    }));
    const kept = ofType('thinking')[0]?.signature === SIGNATURE && ofType('redacted_thinking').length > 0;
    demand(results.length === 0 || kept, 'thinking blocks cannot be modified');
    return {
      model: body.model,
      system: body.system,
      turns: turns.map((blocks) => blocks.map(({ text }) => text).join('')),
      files: ofType('image', 'document').map(({ source }) => ({
        mediaType: source.media_type,
        base64: source.data,
      })),
      temperature: body.temperature,
      cap: body.max_tokens,
      effort: body.output_config?.effort,
      schema: demandPortable(body.output_config?.format?.schema),
      tools: body.tools?.map(({ name, input_schema }) => [name, input_schema]),
      results,
    };
  },

  write: ({ text, stop, toolCalls }) => ({
    type: 'message',
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: '', signature: SIGNATURE },
      { type: 'redacted_thinking', data: SIGNATURE },
      ...(text ? [{ type: 'text', text }] : []),
      ...toolCalls.map((call, index) => ({ type: 'tool_use', id: `toolu_${index}`, ...call })),
    ],
    stop_reason: stop ?? (toolCalls.length > 0 ? 'tool_use' : 'end_turn'),
    usage: {
      input_tokens: 200,
      cache_read_input_tokens: 800,
      cache_creation_input_tokens: 0,
      output_tokens: 500,
      output_tokens_details: { thinking_tokens: 480 },
    },
  }),

  noSchema: { status: 400, body: invalid('output_config.format: this model does not support it') },
  errors: [
    ['model', 429, error('rate_limit_error', 'Stopped.', { error_code: 'enforced_spend_limit_reached' })],
    ['model', 400, invalid('Your credit balance is too low to access the API.')],
    ['model', 400, invalid('You have reached your specified API usage limits.')],
    ['model', 400, invalid('`temperature` is deprecated for this model.')],
    ['unsupported', 400, invalid('prompt is too long: 250000 tokens > 200000 maximum')],
    ['unsupported', 400, invalid('A maximum of 100 PDF pages may be provided.')],
    ['unsupported', 413, error('request_too_large', 'Request exceeds the maximum size')],
    ['transient', 529, error('overloaded_error', 'Overloaded')],
  ],
};
