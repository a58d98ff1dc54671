import { demand, demandPortable, onlyKeys, SIGNATURE } from './wire.ts';

const failure = (kind, status, type, message) => [kind, status, { message }, { 'x-amzn-errortype': type }];

export const bedrock = {
  name: 'BEDROCK',
  kind: 'BEDROCK',
  takesPdf: true,
  model: 'us.anthropic.claude-sonnet-4-6-v1:0',
  path: /^\/model\/([^/]+)\/converse$/,
  lists: {
    '/foundation-models': { modelSummaries: [{ modelId: 'one' }] },
    '/inference-profiles': { inferenceProfileSummaries: [{ inferenceProfileId: 'two' }] },
  },
  stops: {
    TRUNCATED: ['max_tokens', 'model_context_window_exceeded'],
    REFUSED: ['content_filtered', 'guardrail_intervened'],
    FAILED: ['malformed_model_output', 'malformed_tool_use', 'novel'],
  },

  read(body, _headers, model) {
    onlyKeys(body, 'system messages inferenceConfig toolConfig outputConfig additionalModelRequestFields');
    demand(
      body.messages.every(({ role }, at) => role === (at % 2 ? 'assistant' : 'user')),
      'Roles must alternate',
    );
    const all = (key) => body.messages.flatMap(({ content }) => content.flatMap((block) => block[key] ?? []));
    demand(
      all('text').every((text) => text.trim()),
      'The text field is blank',
    );
    const names = all('document').map(({ name }) => name);
    demand(
      names.every((name) => /^[a-z\d()[\]-]+( [a-z\d()[\]-]+)*$/i.test(name) && name.length <= 200),
      'Bad name',
    );
    demand(new Set(names).size === names.length, 'Messages cannot contain duplicate document names');
    const schema = body.outputConfig?.textFormat?.structure.jsonSchema.schema;
    demand(
      !schema || all('document').every(({ citations }) => !citations),
      'Citations conflict with the format',
    );
    const results = all('toolResult').map(({ toolUseId, content }) => ({
      name: all('toolUse').find((use) => use.toolUseId === toolUseId).name,
      text: content[0].text,
    }));
    const kept = body.toolConfig && all('reasoningContent')[0]?.reasoningText.signature === SIGNATURE;
    demand(results.length === 0 || kept, 'toolConfig and reasoningContent are required');
    return {
      model: decodeURIComponent(model),
      system: body.system?.[0].text,
      turns: body.messages.map(({ content }) => content.map(({ text }) => text).join('')),
      files: [...all('image'), ...all('document')].map(({ format, source }) => ({
        mediaType: format === 'pdf' ? 'application/pdf' : `image/${format}`,
        base64: source.bytes,
      })),
      temperature: body.inferenceConfig?.temperature,
      cap: body.inferenceConfig?.maxTokens,
      effort: body.outputConfig?.effort,
      schema: demandPortable(schema && JSON.parse(schema)),
      tools: body.toolConfig?.tools.map(({ toolSpec }) => [toolSpec.name, toolSpec.inputSchema.json]),
      results,
    };
  },

  write({ text, stop, toolCalls }) {
    const content = [
      { reasoningContent: { reasoningText: { text: 'Let me think.', signature: SIGNATURE } } },
      // A cited passage comes in a block of another kind.
      ...(text
        ? [{ text: text.slice(0, 1) }, { citationsContent: { content: [{ text: text.slice(1) }] } }]
        : []),
      ...toolCalls.map((call, index) => ({ toolUse: { toolUseId: `tooluse_${index}`, ...call } })),
    ];
    return {
      output: { message: { role: 'assistant', content } },
      stopReason: stop ?? (toolCalls.length > 0 ? 'tool_use' : 'end_turn'),
      usage: { inputTokens: 200, cacheReadInputTokens: 800, outputTokens: 500, totalTokens: 1500 },
    };
  },

  noSchema: { status: 400, body: { message: "This model doesn't support the outputConfig field." } },
  errors: [
    failure('model', 403, 'AccessDeniedException', 'You do not have access to the model.'),
    failure('model', 404, 'ResourceNotFoundException', 'This model has reached its end of life.'),
    failure('model', 400, 'ValidationException', 'The provided model identifier is invalid.'),
    failure('item', 400, 'ValidationException', 'A conversation must start with a user message.'),
    failure('item', 424, 'ModelErrorException', 'The model failed.'),
    failure('unsupported', 400, 'ValidationException', 'Input is too long for requested model.'),
    failure('unsupported', 400, 'ValidationException', "This model doesn't support the image content block."),
    failure('unsupported', 400, 'ValidationException', 'The maximum document size is 4.5 MB.'),
    failure('model', 429, 'ThrottlingException', 'Too many tokens per day, please wait.'),
    failure('rate-limit', 429, 'ThrottlingException', 'Too many tokens, please wait.'),
  ],
};
