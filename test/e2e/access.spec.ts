import { generateKeyPair, UnsecuredJWT } from 'jose';
import { everyOperation, servedSchema } from '../api/schema-walk.ts';
import { SimulatedIssuer } from '../api/simulated-issuer.ts';
import { logOf, openSocket, refused, TRANSPORTS } from '../api/transports.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { Assay } from '../support/assay.ts';
import { eventually } from '../support/wait.ts';

const APP = 'https://app.example.com';
const issuer = new SimulatedIssuer();
const assay = new Assay();
const { api } = assay;

beforeAll(async () => {
  await issuer.start();
  const env = {
    // At this level Nest logs each route as it maps it.
    ASSAY_LOG_LEVEL: 'debug',
    ASSAY_ALLOWED_ORIGINS: `${APP}/, http://localhost:5173`,
    ASSAY_OIDC_ISSUER: issuer.url,
    ASSAY_OIDC_AUDIENCE: 'assay',
    ASSAY_OIDC_ROLE_CLAIM: 'realm.groups',
    ASSAY_OIDC_ROLE_MAP: 'staff=VIEWER, ml team=OPERATOR',
  };
  await assay.start({ runners: 0, env });
});
afterAll(() => assay.stop().then(() => issuer.stop()));

const newKey = (role, expiresAt?) =>
  api.ask(
    `mutation ($expiresAt: DateTime) { createApiKey(name: "Test", role: ${role}, expiresAt: $expiresAt) { id key } }`,
    { expiresAt },
  );
const clientFor = async (role) => api.as((await newKey(role)).key);
const ME = '{ me { id name role } }';

/** A subscription that is known to be open: a query on the same socket has been answered after it. */
async function follow(client) {
  const socket = await openSocket(client);
  const closed = new Promise((resolve) =>
    socket.on('close', (code, reason) => resolve(`${code} ${String(reason)}`)),
  );
  const send = (id, query) => socket.send(JSON.stringify({ id, type: 'subscribe', payload: { query } }));
  send('1', 'subscription { runCompleted { id } }');
  send('2', ME);
  await new Promise((resolve) => socket.once('message', resolve));
  return { socket, closed };
}

describe.each(Object.entries(TRANSPORTS))('every operation, over %s', (_name, send) => {
  const FOR_ADMINS = /^(\w+Provider|\w+Models?|\w*[wW]ebhook\w*|\w*[aA]piKey\w*|auditLog|resealSecrets)$/;
  let operations;
  beforeAll(async () => (operations = everyOperation(await servedSchema(api))));

  async function notRefused(client, chosen, isRefusal) {
    expect(chosen.length).toBeGreaterThan(5);
    const names: string[] = [];
    for (const { name, text } of chosen) if (!isRefusal(await send(client, text))) names.push(name);
    return names;
  }

  it.each([undefined, 'wrong-key'])('refuses the key %s, and so does introspection', async (key) => {
    const all = [...operations, { name: '__schema', text: '{ __schema { types { name } } }' }];
    const isRefusal = (error) =>
      error?.extensions?.code === 'UNAUTHENTICATED' ||
      (error?.closeCode === 4403 && error.message.startsWith('UNAUTHENTICATED'));
    expect(await notRefused(api.as(key), all, isRefusal)).toEqual([]);
  });

  const isForbidden = (error) => error?.extensions?.code === 'FORBIDDEN';

  it('refuses a viewer every mutation', async () => {
    const mutations = operations.filter(({ kind }) => kind === 'mutation');
    expect(await notRefused(await clientFor('VIEWER'), mutations, isForbidden)).toEqual([]);
  });

  it('refuses an operator the providers, models, webhooks, keys and audit log', async () => {
    const reserved = operations.filter(({ name }) => FOR_ADMINS.test(name) && name !== 'platformModels');
    expect(await notRefused(await clientFor('OPERATOR'), reserved, isForbidden)).toEqual([]);
  });

  it('answers an admin, or refuses the input, and never fails', async () => {
    const isSound = (error) => !/INTERNAL|FORBIDDEN|UNAUTHENTICATED/.test(error?.extensions.code);
    const finite = operations.filter(({ kind }) => kind !== 'subscription');
    expect(await notRefused(await clientFor('ADMIN'), finite, isSound)).toEqual([]);
  });
});

it('refuses every other HTTP route but health to a stranger, and every write to a viewer', async () => {
  const routes = [...assay.log.matchAll(/Mapped \{(\/[^,]*), (\w+)\} route/g)]
    .map(([, path = '', method]) => ({ path, method }))
    .filter(({ path }) => !path.startsWith('/health/') && path !== '/graphql');
  expect(routes).toContainEqual({ path: '/documents', method: 'POST' });
  const viewer = await clientFor('VIEWER');
  for (const { path, method } of routes) {
    const status = async (headers, query = '') =>
      `${path} ${(await fetch(`${api.url}${path.replace(/:\w+/g, 'x')}${query}`, { method, headers })).status}`;
    expect(await status({})).toBe(`${path} 401`);
    expect(await status({}, `?expires=9999999999&signature=${'0'.repeat(64)}`)).toBe(`${path} 401`);
    expect(await status(viewer.headers)).toBe(`${path} ${method === 'GET' ? 401 : 403}`);
  }
});

it('serves a page that was uploaded as a sandboxed attachment, and only by its own link', async () => {
  const base64 = btoa('<!doctype html><script>alert(1)</script>');
  const { url } = await api.ask(`mutation { uploadDocument(name: "a.html", base64: "${base64}") { url } }`);
  expect(Object.fromEntries((await fetch(url)).headers)).toMatchObject({
    'content-disposition': expect.stringMatching(/^attachment; filename=/),
    'content-security-policy': "sandbox; default-src 'none'",
    'x-content-type-options': 'nosniff',
  });
  expect((await fetch(url.replace('expires=', 'expires=9'))).status).toBe(401);
});

describe('an API key', () => {
  it('is stored as a hash, and listed with its last use', async () => {
    const { id, key } = await newKey('OPERATOR');
    const newest = async () =>
      (await api.ask('{ apiKeys(first: 1) { nodes { id role lastUsedAt } } }')).nodes[0];
    expect(await newest()).toEqual({ id, role: 'OPERATOR', lastUsedAt: null });
    expect(await api.as(key).ask(ME)).toEqual({ id, name: 'Test', role: 'OPERATOR' });
    expect((await newest()).lastUsedAt).toMatch(/^20/);
    expect(JSON.stringify(await assay.sql('SELECT * FROM api_keys')) + assay.log).not.toContain(key);
  });

  it("stops when it is revoked, and so do its subscriptions, but nobody else's", async () => {
    const { id, key } = await newKey('VIEWER');
    const own = await follow(api.as(key));
    const other = await follow(await clientFor('VIEWER'));
    await api.ask(`mutation { revokeApiKey(id: "${id}") { id } }`);
    expect(await refusalOf(api.as(key).ask(ME))).toEqual(refusal('UNAUTHENTICATED', /revoked/));
    expect(await own.closed).toMatch(/^4403 UNAUTHENTICATED: .*revoked/);
    expect(other.socket.readyState).toBe(other.socket.OPEN);
    other.socket.close();
  });

  it('stops when it expires, and so do its subscriptions', async () => {
    const { id, key } = await newKey('VIEWER', '2099-01-01T00:00:00Z');
    const { closed } = await follow(api.as(key));
    await api.ask(`mutation { setApiKeyExpiry(id: "${id}", expiresAt: "2098-01-01T00:00:00Z") { id } }`);
    expect(await api.as(key).ask('{ me { expiresAt } }')).toEqual({ expiresAt: '2098-01-01T00:00:00.000Z' });
    await assay.sql("UPDATE api_keys SET expires_at = now() - interval '1 second' WHERE id = $1", [id]);
    expect(await closed).toMatch(/^4403 UNAUTHENTICATED: .*expired/);
    expect(await refusalOf(api.as(key).ask(ME))).toEqual(refusal('UNAUTHENTICATED', /expired/));
  });

  it.each(['2020-01-01T00:00:00Z', 'soon'])('cannot be made to expire at %s', async (time) => {
    expect((await refusalOf(newKey('VIEWER', time))).code).toBe('BAD_USER_INPUT');
  });
});

describe('an OIDC token', () => {
  const staff = { realm: { groups: ['staff'] } };
  const ask = async (token) => api.as(await token).ask(ME);

  it("is UNAVAILABLE, not invalid, while the issuer's keys cannot be read", async () => {
    issuer.down = true;
    expect((await refusalOf(ask(issuer.token(staff)))).code).toBe('UNAVAILABLE');
    issuer.down = false;
    expect(await ask(issuer.token(staff))).toMatchObject({ role: 'VIEWER' });
  });

  it('has the highest role that its claim maps to', async () => {
    const claims = { email: 'user@example.com', realm: { groups: ['other', 'ml team', 'staff'] } };
    expect(await ask(issuer.token(claims))).toEqual({
      id: 'oidc:user-1',
      name: 'user@example.com',
      role: 'OPERATOR',
    });
  });

  it.each([[['ADMIN']], ['former staff'], [undefined]])('is forbidden with the groups %j', async (groups) => {
    expect(await refusalOf(ask(issuer.token({ realm: { groups } })))).toEqual(
      refusal('FORBIDDEN', /realm.groups/),
    );
  });

  it.each([
    ['another audience', () => issuer.token({ ...staff, aud: 'other' }), /aud/],
    ['another issuer', () => issuer.token({ ...staff, iss: 'https://other.example.com' }), /iss/],
    ['a past expiry', () => issuer.token({ ...staff, exp: 1 }), /expired/],
    ['no expiry', () => issuer.token({ ...staff, exp: undefined }), /exp/],
    ['another key', async () => issuer.token(staff, (await generateKeyPair('ES256')).privateKey), /signed/],
    ['a shared secret', () => issuer.token(staff, new Uint8Array(32), 'HS256'), /signed/],
    ['no signature', () => new UnsecuredJWT({ ...staff, iss: issuer.url, aud: 'assay' }).encode(), /signed/],
  ])('is refused with %s', async (_what, token, message) => {
    expect(await refusalOf(ask(token()))).toEqual(refusal('UNAUTHENTICATED', message));
  });

  it('ends its subscriptions when it expires', async () => {
    const token = await issuer.token({ ...staff, exp: Math.ceil(Date.now() / 1000) + 2 });
    const ending = await api.as(token).subscribe('subscription { runCompleted { id } }').ended;
    expect(ending).toMatchObject({ code: 4403, reason: expect.stringMatching(/expired/) });
  });
});

describe('a page', () => {
  const allowedFor = async (origin, method) => {
    const headers = { origin, 'access-control-request-method': 'POST' };
    return (await fetch(`${api.url}/graphql`, { method, headers })).headers.get(
      'access-control-allow-origin',
    );
  };

  it('on a listed origin can send requests, read refusals and open a socket', async () => {
    expect([await allowedFor(APP, 'OPTIONS'), await allowedFor(APP, 'POST')]).toEqual([APP, APP]);
    for (const origin of [APP, api.url]) (await openSocket(api, { origin })).close();
  });

  it.each([`${APP}.example.org`, 'null'])('on the origin %s can do none of that', async (origin) => {
    expect([await allowedFor(origin, 'OPTIONS'), await allowedFor(origin, 'POST')]).toEqual([null, null]);
    await expect(openSocket(api, { origin })).rejects.toThrow(/403/);
  });
});

describe('the audit log', () => {
  const entriesOf = async (callerId) =>
    (
      await api.ask(
        `{ auditLog(callerId: "${callerId}") { nodes { action outcome targetId arguments requestId } } }`,
      )
    ).nodes;

  it('holds every change and refusal, on either transport, and no read', async () => {
    const { id, key } = await newKey('OPERATOR');
    const client = api.as(key);
    const dataset = await client.mutate('createDataset', { name: 'D' });
    await client.ask(ME);
    const documentId = await client.upload('a.csv', 'a');
    expect(await TRANSPORTS.WebSocket?.(client, `mutation { cancelRun(id: "${id}") { id } }`)).toMatchObject(
      refused('NOT_FOUND'),
    );
    await client.raw('mutation { createApiKey(name: "Mine", role: ADMIN) { key } }');

    const entries = await entriesOf(id);
    expect(entries).toMatchObject([
      { action: 'createApiKey', outcome: 'FORBIDDEN', arguments: '{"name":"…","role":"ADMIN"}' },
      { action: 'cancelRun', outcome: 'NOT_FOUND', targetId: id },
      { action: 'POST /documents', outcome: 'OK', targetId: documentId },
      { action: 'createDataset', outcome: 'OK', targetId: dataset.id },
    ]);
    const line = await eventually(() =>
      logOf(assay).find(({ requestId }) => requestId === entries[3].requestId),
    );
    expect(line).toMatchObject({ callerId: id, fields: ['createDataset'], status: 200 });
  });

  it('holds no secret and no prompt, and nor does the log', async () => {
    const baseUrl = `${issuer.url}/canary`;
    await api.mutate('createProvider', {
      name: 'audited',
      kind: 'OPENAI_COMPATIBLE',
      baseUrl,
      apiKey: 'canary-key',
    });
    await api.mutate('createAgent', { name: 'A', systemPrompt: 'canary' });
    await api.raw('mutation { updateEntry(id: "canary", input: { prompt: "canary" }) { id } }');
    const stored = JSON.stringify(await assay.sql('SELECT * FROM audit_entries'));
    expect(stored).toContain('OPENAI_COMPATIBLE');
    expect(stored + assay.log).not.toContain('canary');
  });
});
