import { once } from 'node:events';
import { createServer } from 'node:http';
import { PassThrough, Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { freePort } from '#cli/local/ports';
import { logOf, openSocket } from '../api/transports.ts';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { refusalOf } from '../support/api.ts';
import { Assay } from '../support/assay.ts';
import { addEvaluation, addProvider, runToEnd, settledRun, startRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = new Assay();
const { api } = assay;
const provider = useProvider();
const ports = { gateway: 0, runner: 0 };
const spans: any[] = [];
const collector = createServer((request, response) => {
  void json(request).then(({ resourceSpans }: any) => {
    spans.push(...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)));
    response.end('{}');
  });
});
let name;

beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  Object.assign(ports, { gateway: await freePort(), runner: await freePort() });
  const env = {
    ASSAY_GATEWAY_METRICS_PORT: String(ports.gateway),
    ASSAY_RUNNER_METRICS_PORT: String(ports.runner),
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as any).port}`,
  };
  await assay.start({ env });
  name = await addProvider(api, provider, { apiKey: 'canary-key' });
});
afterAll(async () => {
  await assay.stop();
  collector.close().closeAllConnections();
});

const monitor = (service, path) => fetch(`http://127.0.0.1:${ports[service]}${path}`);

/** The sum of a metric's series that have all of these labels. */
async function metric(service, series, ...labels) {
  const lines = (await (await monitor(service, '/metrics')).text()).split('\n');
  const values = lines
    .filter((line) => line.split(/[{ ]/)[0] === series && labels.every((label) => line.includes(label)))
    .map((line) => Number(line.split(' ').at(-1)));
  return values.length > 0 ? values.reduce((a, b) => a + b) : undefined;
}

const attributesOf = (span) =>
  Object.fromEntries(span.attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

it.each(['gateway', 'runner'])('the %s is live and ready on its metrics port', async (service) => {
  for (const path of ['/health/live', '/health/ready'])
    expect((await monitor(service, path)).status).toBe(200);
});

describe('a run', () => {
  let runId;

  it('shows in the metrics: its waiting cells, calls, retries, tokens and cost', async () => {
    await api.mutate(
      'configureModel',
      { name: `${name}/m`, inputUsdPerMillion: 1, outputUsdPerMillion: 10 },
      'name',
    );
    const gate = Promise.withResolvers<void>();
    const answer = { content: 'canary answer', usage: { prompt_tokens: 100, completion_tokens: 10 } };
    provider.script = () =>
      provider.calls.length === 1 ? { status: 500, body: 'canary' } : gate.promise.then(() => answer);
    const entries = [1, 2, 3].map((n) => ({ prompt: `canary ${n}`, expected: 'canary' }));
    runId = await startRun(api, await addEvaluation(api, { entries, models: [`${name}/m`] }));
    expect(await metric('gateway', 'assay_waiting_cells')).toBe(3);
    gate.resolve();
    await settledRun(api, runId);

    expect(await metric('gateway', 'assay_waiting_cells')).toBe(0);
    expect(await metric('gateway', 'assay_runners')).toBe(1);
    expect(
      await metric('gateway', 'assay_request_duration_seconds_count', 'route="/graphql"'),
    ).toBeGreaterThan(3);
    expect(await metric('runner', 'assay_calls_total')).toBe(4);
    expect(await metric('runner', 'assay_calls_total', 'outcome="ok"', `provider="${name}"`)).toBe(3);
    expect(await metric('runner', 'assay_call_duration_seconds_count')).toBe(3);
    expect(await metric('runner', 'assay_retries_total')).toBe(1);
    expect(await metric('runner', 'assay_tokens_total', 'direction="input"')).toBe(300);
    expect(await metric('runner', 'assay_cost_usd_total')).toBeCloseTo(0.0006, 9);
  });

  it('is logged by its id, in JSON, with no prompt, answer or secret', async () => {
    const line = await eventually(() => logOf(assay).find(({ fields }) => fields?.includes('startRun')));
    expect(line).toMatchObject({ level: 'info', service: 'gateway', requestId: expect.any(String), runId });
    expect(assay.log.split('\n').filter((text) => text && !text.startsWith('{'))).toEqual([]);
    expect(assay.log).not.toMatch(/canary|test-admin-key/);
  });

  it("has a span for each call, and a request's span joins its caller's trace", async () => {
    const traceId = '1234567890abcdef1234567890abcdef';
    await fetch(`${api.url}/graphql`, {
      method: 'POST',
      headers: { traceparent: `00-${traceId}-1234567890abcdef-01` },
    });
    const calls = () =>
      spans.filter((span) => span.name.startsWith('chat') && attributesOf(span)['assay.run.id'] === runId);
    await eventually(() => calls().length === 4);
    expect(calls().filter((span) => attributesOf(span)['error.type'])).toHaveLength(1);
    expect(await eventually(() => spans.find((span) => span.traceId === traceId))).toMatchObject({
      name: 'POST /graphql',
    });
    expect(JSON.stringify(spans)).not.toContain('canary');
  });
});

it("a webhook's lag is measured from its event, for each attempt", async () => {
  const statuses = [500];
  const receiver = createServer((_request, response) => response.writeHead(statuses.shift() ?? 204).end());
  await once(receiver.listen(0, '127.0.0.1').unref(), 'listening');
  const evaluationId = await addEvaluation(api, { models: [`${name}/m`] });
  const url = `http://127.0.0.1:${(receiver.address() as any).port}`;
  await api.ask(`mutation { createWebhook(url: "${url}", evaluationId: "${evaluationId}") { id } }`);
  provider.script = knowItAll;
  const startedAt = Date.now();
  await runToEnd(api, evaluationId);

  const lag = (part, outcome) =>
    metric('runner', `assay_webhook_lag_seconds_${part}`, `outcome="${outcome}"`);
  expect(await eventually(() => lag('count', 'delivered'))).toBe(1);
  receiver.close().closeAllConnections();
  expect(await lag('count', 'failed')).toBe(1);
  expect(await lag('sum', 'delivered')).toBeGreaterThan((await lag('sum', 'failed')) ?? 0);
  expect(await lag('sum', 'delivered')).toBeLessThan((Date.now() - startedAt) / 1000);
});

it('a gateway that is told to stop finishes the upload in hand, then sends its subscribers away', async () => {
  const socket = await openSocket(api);
  const closed = once(socket, 'close');
  const body = new PassThrough();
  const uploaded = api.upload('slow.txt', Readable.toWeb(body));
  body.write('first half, ');
  await eventually(async () => (await assay.sql('SELECT FROM audit_entries WHERE outcome IS NULL')).length);

  const exited = once(assay.processes.get('gateway'), 'exit');
  const stopped = assay.kill('gateway', 'SIGTERM');
  await eventually(async () => (await monitor('gateway', '/health/ready')).status === 503);
  body.end('second half');

  expect(await assay.sql('SELECT size::int FROM documents WHERE id = $1', [await uploaded])).toEqual([
    { size: 23 },
  ]);
  await stopped;
  expect((await closed)[0]).toBe(1001);
  expect((await exited)[0]).toBe(0);
});

it('the encryption key can be rotated, and secrets and links keep working', async () => {
  const [oldKey, newKey] = [assay.env.ASSAY_SECRET_KEY, 'another-secret-key'];
  await assay.spawn('gateway', { ASSAY_SECRET_KEY: oldKey, ASSAY_FALLBACK_SECRET_KEY: newKey });
  const { url } = await api.ask('mutation { uploadDocument(name: "a.txt", base64: "YQ==") { url } }');
  await Promise.all([assay.kill('gateway'), assay.kill('runner-1', 'SIGTERM')]);

  await Promise.all([
    assay.spawn('gateway', { ASSAY_SECRET_KEY: newKey, ASSAY_FALLBACK_SECRET_KEY: oldKey }),
    assay.spawn('runner-1', { ASSAY_SECRET_KEY: newKey }),
  ]);
  expect(await (await fetch(url)).text()).toBe('a');
  const reseal = () => api.ask('mutation { resealSecrets { resealed unreadable } }');
  await assay.sql("CREATE TABLE later AS SELECT 'v1.unreadable' AS sealed_token");
  // The provider's key and the webhook's secret.
  expect(await reseal()).toEqual({ resealed: 2, unreadable: 1 });
  expect(await reseal()).toEqual({ resealed: 0, unreadable: 1 });

  provider.script = knowItAll;
  expect(await runToEnd(api, await addEvaluation(api, { models: [`${name}/m`] }))).toMatchObject({
    status: 'COMPLETED',
  });
  expect(provider.calls[0].headers.authorization).toBe('Bearer canary-key');
});

it('a gateway starts and serves with neither Redis nor the document store, and loses no run', async () => {
  await assay.kill('gateway');
  const nowhere = `127.0.0.1:${await freePort()}`;
  await assay.spawn('gateway', {
    REDIS_URL: `redis://${nowhere}`,
    S3_URL: `http://key:secret@${nowhere}/assay`,
  });

  expect((await fetch(`${api.url}/health/ready`)).status).toBe(200);
  expect((await refusalOf(api.upload('b.txt', 'b'))).code).toBe('UNAVAILABLE');
  expect(await runToEnd(api, await addEvaluation(api, { models: [`${name}/m`] }))).toMatchObject({
    status: 'COMPLETED',
  });
});
