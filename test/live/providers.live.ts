// Calls real providers with your keys, and costs a few cents a model. See docs/providers.md.
import { createCanvas } from '@napi-rs/canvas';
import { PDFDocument } from 'pdf-lib';
import { environmentProviders } from '#config/provider-keys';
import { userText } from '#core/models/messages';
import { splitModelName } from '#core/models/model';
import { defaultPdfDelivery } from '#core/models/provider';
import { connect } from '#providers/adapters';
import { ADD, generate, image, VERDICT } from '../providers/calls.ts';

const { LIVE_MODELS = '', LIVE_PROVIDERS = '[]' } = process.env;
const providers: any[] = [
  ...JSON.parse(LIVE_PROVIDERS),
  ...environmentProviders().filter(({ apiKey }) => apiKey),
];
const models = LIVE_MODELS.split(/[\s,]+/).filter(Boolean);
if (models.length === 0) throw new Error('Name the models to call, as in LIVE_MODELS=openai/gpt-5-mini.');

describe.each(models)('%s', (name) => {
  const { provider, modelId } = splitModelName(name);
  const connection = providers.find((each) => each.name === provider);
  if (!connection) throw new Error(`Set the key of ${provider}, or describe it in LIVE_PROVIDERS.`);
  const ask = (request) => generate(connection, modelId, request, { maxOutputTokens: 4000 });
  const askAbout = (file, text) =>
    ask({ messages: [{ role: 'user', parts: [file, { type: 'text', text }] }] });

  it('lists models', async () => {
    const client = await connect({ baseUrl: null, ...connection });
    expect(await client.listModels(AbortSignal.timeout(30_000))).not.toEqual([]);
  });

  it('answers, and counts tokens', async () => {
    const reply = await ask({
      system: 'Answer in digits.',
      messages: [userText('What is six times seven?')],
    });
    expect(reply).toMatchObject({ text: expect.stringContaining('42'), stopReason: 'COMPLETE' });
    expect(reply.usage?.outputTokens).toBeGreaterThan(0);
  });

  it('gives a verdict', async () => {
    const { text } = await ask({
      messages: [userText('Reply with only {"score": 7}.')],
      replySchema: VERDICT,
    });
    expect(JSON.parse(text)).toEqual({ score: 7 });
  });

  it('calls a tool and uses its result', async () => {
    const messages: any[] = [userText('Use the tool to add 1200 and 34.')];
    const first = await ask({ messages, tools: [ADD] });
    expect(first.toolCalls).toMatchObject([{ name: 'add' }]);
    const results = first.toolCalls.map(({ id }) => ({
      callId: id,
      name: 'add',
      text: '1234',
      isError: false,
    }));
    messages.push({ role: 'assistant', ...first }, { role: 'tool', results });
    expect((await ask({ messages, tools: [ADD] })).text).toMatch(/1.?234/);
  });

  it('sees an image, or says that it cannot', async () => {
    const canvas = createCanvas(128, 128);
    Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 128, 128);
    const said = await askAbout(image(canvas.toBuffer('image/png')), 'Name this colour.').then(
      ({ text }) => text,
      (error) => (error.kind === 'unsupported' ? 'unsupported' : Promise.reject(error)),
    );
    expect(said).toMatch(/red|^unsupported$/i);
  });

  if (defaultPdfDelivery(connection.kind) === 'NATIVE_PDF') {
    it('reads a PDF', async () => {
      const document = await PDFDocument.create();
      document.addPage().drawText('The password is marmalade.', { x: 50, y: 700 });
      const file = { type: 'pdf', name: 'note_1.pdf', data: Buffer.from(await document.save()) };
      expect((await askAbout(file, 'Transcribe this.')).text).toContain('marmalade');
    });
  }
});
