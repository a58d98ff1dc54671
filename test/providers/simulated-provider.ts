import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('');

/** The text of one section of a judge's prompt: `criteria`, `prompt`, `expected` or `answer`. */
export function sectionOf(call, tag) {
  return new RegExp(`<(${tag}-[0-9a-f]+)>\\n(.*)\\n</\\1>`, 's').exec(call.prompt)?.[2];
}

export const verdict = (score, reasoning = 'Because.') => JSON.stringify({ reasoning, score });

/** A model that knows `numberedEntries`, and a judge that gives 10 for the expected answer and 0 for any other. */
export function knowItAll(call) {
  if (!call.isJudge) return call.prompt.replace('q', 'a');
  return verdict(sectionOf(call, 'answer') === sectionOf(call, 'expected') ? 10 : 0);
}

/**
 * A real HTTP server that speaks OpenAI's Chat Completions. `script` is given each call and returns, or resolves
 * to, the answer's text; `{ content, finishReason, usage, message }`; `{ status, headers, body }` for any other
 * reply; or nothing, having dealt with `call.response` itself.
 */
export class SimulatedProvider {
  script: (call: any) => any = knowItAll;
  calls: any[] = [];
  keepsCalls = true;
  inFlight = 0;
  mostInFlight = 0;
  /** Calls whose client hung up before the reply. */
  aborted = 0;
  url = '';
  server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    this.handle(request, response).catch(() => response.destroy());
  });

  get answerCalls() {
    return this.calls.filter((call) => !call.isJudge);
  }

  get judgeCalls() {
    return this.calls.filter((call) => call.isJudge);
  }

  async start(script = this.script) {
    this.script = script;
    await once(this.server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as any).port}/v1`;
    return this;
  }

  reset() {
    Object.assign(this, { script: knowItAll, calls: [], mostInFlight: 0, aborted: 0 });
  }

  async stop() {
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  async handle(request, response) {
    if (request.url !== '/v1/chat/completions') return void response.writeHead(404).end();
    const body = JSON.parse(await readText(request));
    const call = {
      body,
      response,
      at: performance.now(),
      headers: request.headers,
      model: body.model,
      system: body.messages.find(({ role }) => role === 'system')?.content ?? null,
      prompt: textOf(body.messages.findLast(({ role }) => role === 'user')?.content),
      isJudge: body.response_format !== undefined,
    };
    if (this.keepsCalls) this.calls.push(call);
    this.mostInFlight = Math.max(this.mostInFlight, ++this.inFlight);
    response.on('close', () => {
      this.inFlight--;
      if (!response.writableEnded) this.aborted++;
    });
    const reply = await this.script(call);
    if (reply === undefined) return;
    const { status = 200, headers = {}, ...rest } = typeof reply === 'string' ? { content: reply } : reply;
    const sent = 'body' in rest ? rest.body : completion(call, rest);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof sent === 'string' ? sent : JSON.stringify(sent));
  }
}

export function completion(call, { content = null as any, finishReason = 'stop', message = {}, usage = {} }) {
  const tokens = { prompt_tokens: Math.ceil(call.prompt.length / 4) + 7, completion_tokens: 5, ...usage };
  return {
    id: 'chatcmpl-simulated',
    object: 'chat.completion',
    model: call.model,
    choices: [{ index: 0, message: { role: 'assistant', content, ...message }, finish_reason: finishReason }],
    usage: { ...tokens, total_tokens: tokens.prompt_tokens + tokens.completion_tokens },
  };
}

/** One simulated provider for a file's tests, reset before each. */
export function useProvider() {
  const provider = new SimulatedProvider();
  beforeAll(() => provider.start());
  beforeEach(() => provider.reset());
  afterAll(() => provider.stop());
  return provider;
}
