import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { freePort } from '#cli/local/ports';
import { useProvider } from '../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import { addEvaluation, addProvider, runToEnd, startRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay({ runners: 2 });
const { api } = assay;
const provider = useProvider();
const cleanUps: (() => unknown)[] = [];
let model;
let evaluation;
beforeAll(async () => (model = `${await addProvider(api, provider)}/m`));
beforeEach(async () => (evaluation = await addEvaluation(api, { models: [model] })));
afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()));

const addWebhook = (url) =>
  api.ask(`mutation { createWebhook(url: "${url}", evaluationId: "${evaluation}") { id secret } }`);

/** A webhook whose receiver gives these statuses in turn, then 204. */
async function receiver(...statuses) {
  const received: any[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      received.push({ body, url: request.url, headers: request.headers });
      response.writeHead(statuses.shift() ?? 204, { location: '/elsewhere' }).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUps.push(() => server.close().closeAllConnections());
  const webhook = await addWebhook(`http://127.0.0.1:${(server.address() as any).port}/hook`);
  const log = async () =>
    (
      await api.ask(
        `{ webhookDeliveries(webhookId: "${webhook.id}") { nodes { id status attempts { httpStatus } } } }`,
      )
    ).nodes;
  const settled = () =>
    eventually(async () => (await log()).every(({ status }) => status !== 'PENDING') && log());
  return { ...webhook, received, settled };
}

function runExample(name, env, ...args) {
  const child = spawn(process.execPath, [`examples/subscribers/${name}.js`, ...args], { env });
  const example = { output: '' };
  child.stdout.on('data', (chunk) => (example.output += chunk));
  cleanUps.push(() => child.kill());
  return example;
}

describe('webhooks', () => {
  it('sends a signed CloudEvent, follows no redirect, retries with the same id, and can resend', async () => {
    const hook = await receiver(307);
    const run = await runToEnd(api, evaluation);

    const [delivery] = await hook.settled();
    expect(delivery).toMatchObject({
      status: 'DELIVERED',
      attempts: [{ httpStatus: 307 }, { httpStatus: 204 }],
    });
    await api.ask(`mutation { resendWebhookDelivery(id: "${delivery.id}") { id } }`);
    await hook.settled();

    expect(hook.received.map(({ url }) => url)).toEqual(['/hook', '/hook', '/hook']);
    const { body, headers } = hook.received[2];
    expect(headers['content-type']).toBe('application/cloudevents+json');
    expect(new Webhook(hook.secret).verify(body, headers)).toMatchObject({
      specversion: '1.0',
      id: hook.received[0].headers['webhook-id'],
      type: 'assay.run.completed',
      data: {
        runId: run.id,
        status: 'COMPLETED',
        summaries: [{ candidate: { label: model }, meanScore: 1 }],
        gate: null,
      },
    });
    expect(JSON.stringify(await assay.sql('SELECT * FROM webhooks'))).not.toContain(hook.secret);
  });

  it('turns off a webhook whose receiver is gone', async () => {
    const hook = await receiver(410);
    await runToEnd(api, evaluation);
    expect(await hook.settled()).toMatchObject([{ status: 'FAILED' }]);
    await eventually(async () =>
      (await api.ask('{ webhooks { id enabled } }')).some((w) => w.id === hook.id && !w.enabled),
    );
    await runToEnd(api, evaluation);
    expect(await hook.settled()).toHaveLength(1);
  });

  it('refuses what is not an http URL', async () => {
    expect(await refusalOf(addWebhook('file:///tmp/hook'))).toEqual(refusal('BAD_USER_INPUT', /http/));
  });
});

describe('runCompleted', () => {
  it('gives every event once and in order when many runs end together', async () => {
    const events = api.subscribe(
      `subscription { runCompleted(evaluationId: "${evaluation}", after: "0") { cursor runId } }`,
    );
    const ids = await Promise.all(Array.from({ length: 30 }, () => startRun(api, evaluation)));
    await eventually(() => events.items.length >= 30);
    await events.close();
    expect(new Set(events.items.map(({ runId }) => runId))).toEqual(new Set(ids));
    const after = events.items[0].cursor;
    expect(await api.ask(`{ runEvents(after: "${after}") { cursor runId } }`)).toEqual(events.items.slice(1));
  });
});

it('reaches both example subscribers', async () => {
  const port = await freePort();
  const { secret } = await addWebhook(`http://127.0.0.1:${port}`);
  const folder = mkdtempSync(join(tmpdir(), 'assay-example-'));
  const examples = [
    runExample('webhook', { WEBHOOK_SECRET: secret, PORT: port }),
    runExample('subscription', { ASSAY_URL: api.url, ASSAY_API_KEY: api.key }, join(folder, 'cursor')),
  ];
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  const run = await runToEnd(api, evaluation);
  await eventually(() => examples.every(({ output }) => output.includes(run.id)));
  for (const { output } of examples) expect(output).toContain(`Run ${run.id} is COMPLETED. Best: ${model}`);
});
