import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { getIntrospectionQuery } from 'graphql';
import { everyField, servedSchema } from '../api/schema-walk.ts';
import { logOf, openSocket, refused, TRANSPORTS } from '../api/transports.ts';
import { useAssay } from '../support/assay.ts';
import { addDataset } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay({ runners: 0 });
const { api } = assay;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');
const nested = (depth) => `{ ${'runs { '.repeat(depth - 1)} id ${'}'.repeat(depth)}`;
const pages = (first) => `runs(first: ${first}) { nodes { results(first: ${first}) { nodes { id } } } }`;
const doubling = (type, leaf) =>
  `${times(40, (n) => `fragment f${n} on ${type} { ...f${n + 1} ...f${n + 1} }`)} fragment f40 on ${type} { ${leaf} }`;

describe.each(Object.entries(TRANSPORTS))('over %s', (_name, send) => {
  it('introspection passes', async () => {
    const options = {
      specifiedByUrl: true,
      directiveIsRepeatable: true,
      schemaDescription: true,
      inputValueDeprecation: true,
    };
    expect(await send(api, getIntrospectionQuery(options))).toBeUndefined();
  });

  it('a page of 500 results with every field passes, as edges and as nodes at once', async () => {
    const fields = everyField((await servedSchema(api)).getType('Result'), 5, ['Run']);
    const query = `{ run(id: "none") { results(first: 500) { totalCount nodes { ...all } edges { cursor node { ...all } } } } }
      fragment all on Result { ${fields} }`;
    expect(await send(api, query)).toBeUndefined();
  });

  it.each([
    ['500 entries', 'Entry', 'dataset(id: "none") { entries(first: 500) { nodes { ...all } } }'],
    ['50 runs', 'Run', 'runs { nodes { ...all } }'],
  ])('a page of %s with every field but further pages passes', async (_what, type, page) => {
    const pagesBelow = [
      'ResultConnection',
      'MatrixRowConnection',
      'EntryConnection',
      'HistoryPointConnection',
    ];
    const fields = everyField((await servedSchema(api)).getType(type), 3, pagesBelow);
    expect(await send(api, `{ ${page} } fragment all on ${type} { ${fields} }`)).toBeUndefined();
  });

  it('the same fields under many aliases pass', async () => {
    const fields = 'id results(first: 1, status: ERROR) { totalCount }';
    expect(
      await send(api, `{ ${times(300, (n) => `a${n}: run(id: "none") { ${fields} }`)} }`),
    ).toBeUndefined();
  });

  it('a reply that would be too large is LIMIT_EXCEEDED', async () => {
    const id = await addDataset(api, [{ prompt: 'x'.repeat(1_000_000) }]);
    const query = `{ dataset(id: "${id}") { entries { nodes { ${times(1000, (n) => `p${n}: prompt`)} } } } }`;
    expect(await send(api, query)).toMatchObject(refused('LIMIT_EXCEEDED', /128 MiB/));
  });

  it('pages within pages pass while they are small', async () => {
    expect(await send(api, `query ($n: Int! = 500) { ${pages('$n')} }`, { n: 50 })).toBeUndefined();
  });

  it('a depth of 15 is not refused for its depth', async () => {
    expect(await send(api, nested(15))).toMatchObject(refused('BAD_USER_INPUT'));
  });

  it.each([
    ['a depth of 16', nested(16), {}, /15 levels/],
    [
      'depth through fragments',
      `{ ...f0 } ${times(16, (n) => `fragment f${n} on Query { runs { ...f${n + 1} } }`)}`,
      {},
      /15 levels/,
    ],
    ['brackets that would overflow the parser', `{ run(id: ${'['.repeat(50_000)}) }`, {}, /15 levels/],
    ['full pages within full pages', `{ ${pages(500)} }`, {}, /cost/],
    ['the same by a variable', `query ($n: Int!) { ${pages('$n')} }`, { n: 500 }, /cost/],
    ["the same by a variable's default", `query ($n: Int! = 500) { ${pages('$n')} }`, {}, /cost/],
    [
      'the same beside a negative page',
      `{ ${pages(500)} a: runs(first: -999999) { totalCount } }`,
      {},
      /cost/,
    ],
    [
      'a search of every run',
      '{ runs(first: 500) { nodes { results(first: 1, search: "a") { totalCount } } } }',
      {},
      /cost/,
    ],
    ['many aliases', `{ ${times(600, (n) => `a${n}: me { id }`)} }`, {}, /cost/],
    ['fragments that double', `{ ...f0 } ${doubling('Query', '__typename')}`, {}, /cost/],
    [
      'fragments that double in introspection',
      `{ __schema { ...f0 } } ${doubling('__Schema', 'description')}`,
      {},
      /cost/,
    ],
    ['a field repeated', `{ ${'__typename '.repeat(10_000)} }`, {}, /3,000 fields/],
    [
      'a field repeated with long arguments',
      `{ ${times(400, () => `run(id: [${'1 '.repeat(500)}]) { id }`)} }`,
      {},
      /repeats/,
    ],
    [
      'a field repeated within many fragments',
      `{ ${'... { '.repeat(90)} ${'__typename '.repeat(900)} ${'}'.repeat(90)} }`,
      {},
      /repeats/,
    ],
    ['data in the query', `{ run(id: [${'1 '.repeat(500_000)}]) }`, {}, /tokens/],
    ['a page of 501', '{ runs(first: 501) { totalCount } }', {}, /500/],
    ['17 MiB of variables', '{ me { id } }', { padding: 'x'.repeat(17 * 2 ** 20) }, /16 MiB/],
  ])('%s is LIMIT_EXCEEDED', async (_what, query, variables, message) => {
    expect(await send(api, query, variables)).toMatchObject(refused('LIMIT_EXCEEDED', message));
  });

  it.each([
    ['bad syntax', '{ me {', {}, /Syntax/],
    ['a stray character', '{ me ? }', {}, /Syntax/],
    ['an unknown field', '{ mee }', {}, /Did you mean "me"/],
    ['a cycle of fragments', '{ ...a } fragment a on Query { ...a }', {}, /within itself/],
    ['two operations and no name', 'query a { me { id } } query b { me { id } }', {}, /operation/],
    ['a missing variable', 'query ($id: ID!) { run(id: $id) { id } }', {}, /\$id/],
    [
      'a variable of the wrong type',
      'query ($n: Int!) { runs(first: $n) { totalCount } }',
      { n: 'x' },
      /Int/,
    ],
    [
      'null for an argument with a default',
      'query ($n: Int) { runs(first: $n) { totalCount } }',
      { n: null },
      /first/,
    ],
    [
      'a time that is none',
      'mutation { createApiKey(name: "K", role: VIEWER, expiresAt: "soon") { id } }',
      {},
      /DateTime/,
    ],
  ])('%s is BAD_USER_INPUT', async (_what, query, variables, message) => {
    expect(await send(api, query, variables)).toMatchObject(refused('BAD_USER_INPUT', message));
  });

  it('a refused variable is not quoted back', async () => {
    const query = 'mutation ($input: CreateProviderInput!) { createProvider(input: $input) { id } }';
    const error = await send(api, query, { input: { name: 'p', apiKey: 'canary' } });
    expect(error).toMatchObject(refused('BAD_USER_INPUT', /"kind" of required type/));
    expect(JSON.stringify(error)).not.toContain('canary');
  });

  it('an internal error shows an id that finds its cause in the log, and no SQL', async () => {
    await assay.sql('ALTER TABLE audit_entries RENAME TO away');
    const error = await send(api, '{ auditLog { totalCount } }');
    await assay.sql('ALTER TABLE away RENAME TO audit_entries');
    expect(error.extensions).toEqual({ code: 'INTERNAL_SERVER_ERROR', errorId: expect.any(String) });
    expect(JSON.stringify(error)).not.toMatch(/audit_entries|SELECT|\.js/);
    const line = await eventually(() =>
      logOf(assay).find(({ errorId }) => errorId === error.extensions.errorId),
    );
    expect(line.err.message).toMatch(/audit_entries/);
  });
});

const JSON_TYPE = { 'content-type': 'application/json' };
const post = (body, headers: object = JSON_TYPE) => ({ method: 'POST', body, headers });

it.each<[string, string, any, string]>([
  ['a body that is not JSON', '/graphql', post('{'), 'BAD_USER_INPUT'],
  ['no query', '/graphql', post('{}'), 'BAD_USER_INPUT'],
  ['a batch', '/graphql', post('[{"query":"{ me { id } }"}]'), 'BAD_USER_INPUT'],
  ['a form', '/graphql', post('query=x', {}), 'BAD_USER_INPUT'],
  ['a subscription', '/graphql', post('{"query":"subscription { runCompleted { id } }"}'), 'BAD_USER_INPUT'],
  ['another method', '/graphql', { method: 'PUT' }, 'BAD_USER_INPUT'],
  ['a mutation by GET', '/graphql?query=mutation{resealSecrets{resealed}}', {}, 'BAD_USER_INPUT'],
  [
    'a costly query by GET',
    `/graphql?query=query($n:Int!){${pages('$n')}}&variables={"n":500}`,
    {},
    'LIMIT_EXCEEDED',
  ],
  ['an unknown path', '/nowhere', {}, 'NOT_FOUND'],
  ['a path that cannot be decoded', '/documents/%E0%A4%A', {}, 'BAD_USER_INPUT'],
])('%s has a code of its own', async (_what, path, { headers = JSON_TYPE, ...request }, code) => {
  const response = await fetch(`${api.url}${path}`, { ...request, headers: { ...api.headers, ...headers } });
  expect(await response.json()).toMatchObject({ errors: [refused(code)] });
  expect(response.status).toBeGreaterThanOrEqual(400);
  expect(response.status).toBeLessThan(500);
});

it('logs each operation on a WebSocket, answered, opened or refused', async () => {
  const { id, key } = await api.ask('mutation { createApiKey(name: "Logged", role: VIEWER) { id key } }');
  const client = api.as(key);
  for (const query of ['{ me { id } }', '{ mee }', nested(16)]) await TRANSPORTS.WebSocket?.(client, query);
  const subscription = client.subscribe('subscription { runCompleted { id } }');
  const lines = () => logOf(assay).filter(({ callerId }) => callerId === id);
  await eventually(() => lines().length === 4);
  await subscription.close();
  expect(lines()).toMatchObject([
    { method: 'WS', requestId: expect.any(String), fields: ['me'], status: 200 },
    { status: 400 },
    { status: 413 },
    { fields: ['runCompleted'], status: 200 },
  ]);
});

it('limits the operations that one socket has open', async () => {
  const socket = await openSocket(api);
  const payload = { query: 'subscription { runCompleted { id } }' };
  for (let id = 1; id <= 1001; id++)
    socket.send(JSON.stringify({ id: String(id), type: 'subscribe', payload }));
  const [message] = await once(socket, 'message');
  expect(JSON.parse(message)).toMatchObject({ id: '1001', payload: [refused('LIMIT_EXCEEDED', /1,000/)] });
  socket.close();
});

it('takes no more from a client that has stopped reading, and carries on when it reads again', async () => {
  const id = await addDataset(api, [{ prompt: 'x'.repeat(1_000_000) }]);
  const query = `mutation { createAgent(input: { name: "Counted" }) { id } }`;
  const large = `{ dataset(id: "${id}") { entries { nodes { ${times(30, (n) => `p${n}: prompt`)} } } } }`;
  const socket = await openSocket(api);
  const send = (operation, text) =>
    socket.send(JSON.stringify({ id: operation, type: 'subscribe', payload: { query: text } }));
  const made = async () => (await assay.sql("SELECT FROM agents WHERE name = 'Counted'")).length;

  socket.pause();
  send('large', large);
  await eventually(() => (socket as any)._socket.readableLength > 0);
  // The gateway notices at the first of these, and reads nothing after it.
  send('first', query);
  await eventually(made);
  send('second', query);
  await sleep(300);
  expect(await made()).toBe(1);

  socket.resume();
  await eventually(async () => (await made()) === 2);
  socket.close();
});
