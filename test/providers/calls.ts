import { userText } from '#core/models/messages';
import { specOf } from '#core/models/model-settings';
import { connect } from '#providers/adapters';

export const VERDICT = {
  name: 'verdict',
  schema: {
    type: 'object',
    properties: { score: { type: 'number' } },
    required: ['score'],
    additionalProperties: false,
  },
};

export const ADD = {
  name: 'add',
  description: 'Adds two numbers.',
  parameters: {
    type: 'object',
    properties: { a: { type: 'number' }, b: { type: 'number' } },
    required: ['a', 'b'],
  },
};

export const image = (data = Buffer.from([0x89, 0xff, 0]), mediaType = 'image/png') => ({
  type: 'image',
  mediaType,
  data,
});
export const pdf = (name = 'a.pdf') => ({ type: 'pdf', name, data: Buffer.from('%PDF-1.7 ÿ') });
export const withFiles = (...files) => ({
  messages: [{ role: 'user', parts: [...files, { type: 'text', text: 'Read it.' }] }],
});

/** Calls a provider through its adapter and SDK. */
export async function generate(connection, modelId, request = {}, { signal, ...settings }: any = {}) {
  const client = await connect({ name: 'p', baseUrl: null, ...connection });
  const model = specOf(`p/${modelId}`, connection.kind, settings, { price: null, contextWindow: null });
  const whole = { system: null, messages: [userText('Hi')], ...request };
  return client.generate(model, whole, signal ?? new AbortController().signal);
}

/** `generate` for a wire server's own provider and model. */
export function askerOf(server) {
  return (request = {}, { model = server.wire.model, provider = {}, ...settings }: any = {}) =>
    generate({ ...server.provider, ...provider }, model, request, settings);
}
