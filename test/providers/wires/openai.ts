import { demand, demandPortable, fileOfDataUrl, onlyKeys, SIGNATURE } from './wire.ts';

const error = (message, more = {}) => ({ error: { message, ...more } });
const models = { data: [{ id: 'one' }, { id: 'two' }] };
const REASONING = [{ type: 'reasoning.encrypted', data: SIGNATURE }];

function chat({ kind, base, api = base, cap, takesPdf, extraFields = '', ...rest }: any) {
  return {
    name: kind,
    kind,
    base,
    takesPdf,
    model: 'model-1',
    path: new RegExp(`^${api}/chat/completions$`),
    lists: { [`${api}/models`]: models, [`${api}/key`]: { data: {} } },
    stops: { TRUNCATED: ['length'], REFUSED: ['content_filter'], FAILED: ['error', 'novel'] },

    read(body) {
      onlyKeys(
        body,
        `model messages temperature ${cap} reasoning_effort tools response_format ${extraFields}`,
      );
      demand(body.tools?.length !== 0, 'tools is too short');
      const format = body.response_format?.json_schema;
      demand(!format || (format.name && format.strict), 'Invalid schema');
      const withRole = (...roles) => body.messages.filter(({ role }) => roles.includes(role));
      const partsOf = ({ content }) => (Array.isArray(content) ? content : [{ type: 'text', text: content }]);
      const files = body.messages.flatMap(partsOf).filter(({ type }) => type !== 'text');
      demand(
        files.every((part) => part.image_url ?? (takesPdf && part.file.filename)),
        'Invalid content type',
      );
      const asked = body.messages.findLast((message) => message.tool_calls);
      demand(
        !asked || asked.reasoning_details?.[0].data === SIGNATURE,
        'Reasoning details must be preserved',
      );
      const results = withRole('tool').map(({ tool_call_id, content }) => ({
        name: asked.tool_calls.find(({ id }) => id === tool_call_id).function.name,
        text: content,
      }));
      return {
        model: body.model,
        system: withRole('system')[0]?.content,
        turns: withRole('user', 'assistant').map((turn) =>
          partsOf(turn)
            .map(({ text }) => text)
            .join(''),
        ),
        files: files.map((part) => fileOfDataUrl(part.image_url?.url ?? part.file.file_data)),
        temperature: body.temperature,
        cap: body[cap],
        effort: body.reasoning_effort,
        schema: demandPortable(format?.schema),
        tools: body.tools?.map((tool) => [tool.function.name, tool.function.parameters]),
        results,
      };
    },

    write({ text, stop, toolCalls }) {
      const calls = toolCalls.map(({ name, input }, index) => ({
        id: `call_${index}`,
        type: 'function',
        function: { name, arguments: JSON.stringify(input) },
      }));
      const tools = calls.length > 0 && { tool_calls: calls, reasoning_details: REASONING };
      const message = { role: 'assistant', content: text || null, reasoning: 'Let me think.', ...tools };
      return {
        choices: [{ index: 0, message, finish_reason: stop ?? (tools ? 'tool_calls' : 'stop') }],
        usage: {
          prompt_tokens: 1000,
          prompt_tokens_details: { cached_tokens: 800 },
          completion_tokens: 500,
          completion_tokens_details: { reasoning_tokens: 480 },
        },
      };
    },

    noSchema: { status: 400, body: error("'response_format' of type 'json_schema' is not supported.") },
    ...rest,
  };
}

export const openAi = chat({
  kind: 'OPENAI',
  base: '/v1',
  cap: 'max_completion_tokens',
  takesPdf: true,
  errors: [
    ['model', 429, error('You exceeded your current quota.', { type: 'insufficient_quota' })],
    ['model', 429, error('Limit hit.', { code: 'project_spend_limit_exceeded' })],
    ['model', 400, error('No such model.', { code: 'model_not_found' })],
    ['model', 400, error("'temperature' does not support 0.", { code: 'unsupported_value' })],
    ['item', 429, error('Request too large for model-1 on tokens per min.', { code: 'rate_limit_exceeded' })],
    ['unsupported', 400, error('Too long.', { code: 'context_length_exceeded' })],
    ['unsupported', 400, error('Invalid content type. image_url is only supported by certain models.')],
  ],
});

export const compatible = chat({
  kind: 'OPENAI_COMPATIBLE',
  base: '/v1',
  cap: 'max_tokens',
  errors: [
    ['model', 404, error('model "model-1" not found, try pulling it first')],
    ['unsupported', 400, error('Too long.', { type: 'exceed_context_size_error' })],
    ['unsupported', 500, error('image input is not supported - hint: provide the mmproj')],
    ['unsupported', 400, { object: 'error', message: 'model-1 is not a multimodal model' }],
    ['unsupported', 400, error('library/model-1 does not support tools')],
    ['unsupported', 422, error('Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096')],
    ['unsupported', 400, error('max_tokens must be at least 1, got -812.')],
    ['unsupported', 400, error("The input (9000 tokens) is longer than the model's context length (8192).")],
    ['item', 413, '<html>413 Request Entity Too Large</html>'],
  ],
});

export const azure = chat({
  kind: 'AZURE_OPENAI',
  base: '',
  api: '/openai/v1',
  cap: 'max_completion_tokens',
  keyOf: (headers) => headers['api-key'] ?? '',
  errors: [
    ['model', 404, error('The deployment does not exist.', { code: 'DeploymentNotFound' })],
    ['item', 400, error('The prompt was filtered.', { code: 'content_filter' })],
  ],
});

export const openRouter = chat({
  kind: 'OPENROUTER',
  base: '/api/v1',
  cap: 'max_tokens',
  takesPdf: true,
  extraFields: 'plugins provider',
  noSchema: { status: 404, body: error('No endpoints found that can handle the requested parameters.') },
  errors: [
    ['model', 402, error('Insufficient credits.')],
    ['rate-limit', 402, error('Too much is in flight for your credit balance.'), { 'retry-after': '3' }],
    ['model', 400, error('model-1 is not a valid model ID')],
    ['item', 403, error('model-1 requires moderation. Your input was flagged.')],
    ['item', 403, error('Blocked by moderation.')],
    ['transient', 503, error('The moderation service is down.')],
    ['unsupported', 404, error('No endpoints found that support image input')],
    ['unsupported', 400, error('Provider returned error', { metadata: { raw: 'prompt is too long' } })],
    ['rate-limit', 200, error('Rate-limited upstream.', { code: 429 })],
    [
      'transient',
      200,
      { choices: [{ message: { content: 'Half' }, ...error('Disconnected', { code: 502 }) }] },
    ],
  ],
});

export const responses = {
  name: 'OPENAI through Responses',
  kind: 'OPENAI',
  base: '/v1',
  takesPdf: true,
  model: 'gpt-5-pro',
  path: /\/v1\/responses$/,
  lists: openAi.lists,
  stops: { TRUNCATED: ['max_output_tokens'], REFUSED: ['content_filter'], FAILED: ['novel'] },

  read(body) {
    onlyKeys(
      body,
      'model store instructions input temperature max_output_tokens reasoning text tools include',
    );
    demand(body.store === false, 'This organisation allows no stored responses');
    const ofType = (type) => body.input.filter((item) => item.type === type);
    const results = ofType('function_call_output').map(({ call_id, output }) => ({
      name: ofType('function_call').find((call) => call.call_id === call_id).name,
      text: output,
    }));
    const kept = ofType('reasoning')[0]?.encrypted_content === SIGNATURE;
    demand(results.length === 0 || kept, "A function_call was provided without its 'reasoning' item");
    const turns = body.input
      .filter(({ role }) => role)
      .map(({ content }) => (Array.isArray(content) ? content : [{ text: content }]));
    const files = turns.flat().filter(({ type }) => type === 'input_image' || type === 'input_file');
    return {
      model: body.model,
      system: body.instructions,
      turns: turns.map((parts) => parts.map(({ text }) => text).join('')),
      files: files.map((part) => fileOfDataUrl(part.image_url ?? part.file_data)),
      temperature: body.temperature,
      cap: body.max_output_tokens,
      effort: body.reasoning?.effort,
      schema: demandPortable(body.text?.format.schema),
      tools: body.tools?.map(({ name, parameters }) => [name, parameters]),
      results,
    };
  },

  write: ({ text, stop, toolCalls }) => ({
    object: 'response',
    status: stop ? 'incomplete' : 'completed',
    incomplete_details: stop && { reason: stop },
    output: [
      { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: SIGNATURE },
      ...(text ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }] : []),
      ...toolCalls.map(({ name, input }, index) => ({
        type: 'function_call',
        call_id: `call_${index}`,
        name,
        arguments: JSON.stringify(input),
      })),
    ],
    usage: { input_tokens: 1000, input_tokens_details: { cached_tokens: 800 }, output_tokens: 500 },
  }),

  noSchema: { status: 400, body: error("'text.format' of type 'json_schema' is not supported.") },
  errors: [
    ...openAi.errors,
    ['transient', 200, { status: 'failed', ...error('It broke.', { code: 'server_error' }) }],
    ['unsupported', 200, { status: 'failed', ...error('Too big.', { code: 'image_too_large' }) }],
  ],
};
