import { demand, demandPortable, onlyKeys, SIGNATURE } from './wire.ts';

const error = (message, ...details) => ({ error: { message, details } });
const quota = (quotaId) => ({ violations: [{ quotaId }] });
const generates = (id) => ({ name: `models/${id}`, supportedGenerationMethods: ['generateContent'] });

export const gemini = {
  name: 'GEMINI',
  kind: 'GEMINI',
  takesPdf: true,
  model: 'gemini-3-flash',
  path: /^\/v1\/models\/([^/]+):generateContent$/,
  keyOf: (headers) => headers['x-goog-api-key'] ?? '',
  lists: {
    '/v1/models': {
      models: [
        generates('one'),
        generates('two'),
        { name: 'models/e', supportedGenerationMethods: ['embedContent'] },
      ],
    },
  },
  stops: {
    TRUNCATED: ['MAX_TOKENS', 'CONTINUATION'],
    REFUSED: ['SAFETY', 'RECITATION', 'BLOCKLIST', 'PROHIBITED_CONTENT', 'SPII', 'MODEL_ARMOR', 'ESCALATION'],
    FAILED: ['MALFORMED_FUNCTION_CALL', 'MISSING_THOUGHT_SIGNATURE', 'OTHER'],
  },

  read(body, _headers, model) {
    onlyKeys(body, 'contents systemInstruction generationConfig tools');
    const config = body.generationConfig ?? {};
    onlyKeys(config, 'temperature maxOutputTokens thinkingConfig responseMimeType responseJsonSchema');
    demand(
      body.contents.every(({ role }) => role === 'user' || role === 'model'),
      'Please use a valid role',
    );
    demand(!config.responseJsonSchema || config.responseMimeType === 'application/json', 'Wrong MIME type');
    const parts = body.contents.flatMap((content) => content.parts);
    const asked = parts.find(({ functionCall }) => functionCall);
    demand(!asked || asked.thoughtSignature === SIGNATURE, 'Function call is missing a thought_signature');
    const results = parts.flatMap(({ functionResponse }) => functionResponse ?? []);
    demand(
      results.every(({ id }) => id === undefined),
      'No function call has this id',
    );
    return {
      model,
      system: body.systemInstruction?.parts[0].text,
      turns: body.contents.map((content) => content.parts.map(({ text }) => text).join('')),
      files: parts
        .flatMap(({ inlineData }) => inlineData ?? [])
        .map(({ mimeType, data }) => ({ mediaType: mimeType, base64: data })),
      temperature: config.temperature,
      cap: config.maxOutputTokens,
      effort: config.thinkingConfig?.thinkingLevel?.toLowerCase(),
      schema: demandPortable(config.responseJsonSchema),
      tools: body.tools?.[0].functionDeclarations.map((tool) => [tool.name, tool.parametersJsonSchema]),
      results: results.map(({ name, response }) => ({ name, text: response.output ?? response.error })),
    };
  },

  write({ text, stop, toolCalls }) {
    const calls = toolCalls.map(({ name, input }) => ({
      functionCall: { name, args: input },
      thoughtSignature: SIGNATURE,
    }));
    const parts = [{ text: 'Let me think.', thought: true }, ...(text ? [{ text }] : []), ...calls];
    return {
      candidates: [
        { content: { role: 'model', parts }, finishReason: stop ?? 'STOP', continuationToken: 'bW9yZQ==' },
      ],
      usageMetadata: {
        promptTokenCount: 1000,
        cachedContentTokenCount: 800,
        candidatesTokenCount: 20,
        thoughtsTokenCount: 480,
      },
    };
  },

  noSchema: { status: 400, body: error('JSON mode is not enabled for this model') },
  errors: [
    ['model', 400, error('API key not valid.', { reason: 'API_KEY_INVALID' })],
    ['model', 429, error('Your prepayment credits are depleted.')],
    ['model', 429, error('You exceeded your current quota.', quota('GenerateRequestsPerDayPerProject'))],
    ['rate-limit', 429, error('Quota exceeded: input token count.', quota('InputTokensPerModelPerMinute'))],
    ['unsupported', 400, error('Request payload size exceeds the limit: 20971520 bytes.')],
    ['unsupported', 400, error('The input token count (2000000) exceeds the maximum.')],
  ],
};
