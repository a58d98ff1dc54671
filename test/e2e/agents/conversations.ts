import { sectionOf } from '../../providers/simulated-provider.ts';
import { endpoint, p, provider, resultsOf, service } from './setup.ts';

describe('a conversation', () => {
  const turns = [
    { role: 'SYSTEM', content: 'Speak {French}.' },
    { role: 'USER', content: 'I am Ada.' },
    { role: 'ASSISTANT', content: 'Bonjour.' },
  ];
  const entries = [{ prompt: 'Who am I?', expected: 'Ada', turns }];
  const messages = [
    { role: 'system', content: 'Be kind.\n\nSpeak {French}.' },
    { role: 'user', content: 'I am Ada.' },
    { role: 'assistant', content: 'Bonjour.' },
    { role: 'user', content: 'Who am I?' },
  ];

  it('reaches the model turn by turn, and the judge', async () => {
    const scorers = [{ kind: 'JUDGE', judge: { model: `${p}/judge` } }];
    const [result] = await resultsOf({ systemPrompt: 'Be kind.' }, { entries, scorers });
    expect(provider.answerCalls[0].body.messages).toEqual(messages);
    expect(provider.answerCalls[0].body).not.toHaveProperty('tools');
    expect(sectionOf(provider.judgeCalls[0], 'conversation')).toContain('I am Ada.');
    expect(result.transcript.map(({ role }) => role)).toEqual([
      'SYSTEM',
      'USER',
      'ASSISTANT',
      'USER',
      'ASSISTANT',
    ]);
  });

  it('reaches an HTTP agent whose body has a place for it', async () => {
    await resultsOf(
      { systemPrompt: 'Be kind.', endpoint: endpoint({ bodyTemplate: '{"m":"{messages}"}' }) },
      { entries },
    );
    expect(await resultsOf({ endpoint: endpoint() }, { entries })).toMatchObject([{ status: 'UNSUPPORTED' }]);
    expect(service.calls.map(({ body }) => body)).toEqual([{ m: messages }]);
  });
});
