import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { promisify } from 'node:util';
import { jest } from '@jest/globals';

// Every name stands for this file's own server, so no look-up leaves the machine.
const names = { 'inside.test': '127.0.0.1', 'rebound.test': '169.254.169.254' };
jest.unstable_mockModule('node:dns', () => ({
  lookup: (name, { all }, callback) =>
    names[name]
      ? callback(null, all ? [{ address: names[name], family: 4 }] : names[name], 4)
      : callback(new Error(`Unknown name ${name}`)),
}));

const certify = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=secure.test
  -addext subjectAltName=DNS:secure.test`;
const pem = execFileSync('openssl', certify.split(/\s+/), { encoding: 'utf8', stdio: 'pipe' });
const beyondProxy = createSecureServer({ key: pem, cert: pem }, (request, response) => {
  response.setHeader('connection', 'close').end(`${request.url} ${request.headers['proxy-authorization']}`);
});
const trusted = getCACertificates();

const seen: string[] = [];
let release;
const server = createServer((request, response) => {
  seen.push(request.url ?? '');
  if (request.url === '/moved') response.writeHead(302, { location: '/elsewhere' }).end();
  else if (request.url === '/huge') response.end(Buffer.alloc(17 * 2 ** 20));
  else if (request.url === '/events') {
    response.write('first');
    release = () => response.end('last');
  } else response.end('Hello');
}).on('connect', (request, socket) => {
  seen.push(`CONNECT ${request.url} ${request.headers['proxy-authorization']}`);
  if (request.url !== 'secure.test:443') return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  socket.write('HTTP/1.1 200 OK\r\n\r\n');
  beyondProxy.emit('connection', socket);
});

let port, origin, guardedFetch, streamingFetch;
beforeAll(async () => {
  setDefaultCACertificates([pem.slice(pem.indexOf('-----BEGIN CERTIFICATE'))]);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  ({ port } = server.address() as any);
  origin = `http://127.0.0.1:${port}`;
  const proxy = `me:pw@127.0.0.1:${port}`;
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) delete process.env[name];
  Object.assign(process.env, { HTTP_PROXY: origin, HTTPS_PROXY: proxy, NO_PROXY: 'inside.test' });
  ({ guardedFetch, streamingFetch } = await import('#providers/http/fetch'));
});
beforeEach(() => void seen.splice(0));
afterAll(() => {
  setDefaultCACertificates(trusted);
  server.closeAllConnections();
  server.close();
});

it('refuses a link-local address, and a name that resolves to one, with no connection made', async () => {
  const { guardedLookup, routeTo } = await import('#providers/http/routes');
  const resolve: any = promisify(guardedLookup);
  expect(() => routeTo(new URL('http://169.254.169.254'))).toThrow(/metadata address/);
  await expect(resolve('rebound.test', { all: true })).rejects.toThrow(/metadata address/);
  await expect(resolve('rebound.test', {})).rejects.toThrow(/metadata address/);
  expect(await resolve('inside.test', {})).toBe('127.0.0.1');
});

describe.each([
  ['guardedFetch', (url) => guardedFetch(url)],
  ['streamingFetch', (url) => streamingFetch(url)],
])('%s', (_name, get) => {
  const read = async (url) => (await get(url)).text();

  it('uses the proxy, except for loopback and what NO_PROXY names', async () => {
    await read('http://outside.test/a');
    await read(`${origin}/b`);
    await read(`http://inside.test:${port}/c`);
    await expect(read('https://outside.test/d')).rejects.toBeDefined();
    expect(seen).toEqual([
      'http://outside.test/a',
      '/b',
      '/c',
      `CONNECT outside.test:443 Basic ${btoa('me:pw')}`,
    ]);
  });

  it("goes through the proxy's tunnel, and keeps the proxy's password from the far end", async () => {
    expect(await read('https://secure.test/e')).toBe('/e undefined');
    expect(seen).toEqual([`CONNECT secure.test:443 Basic ${btoa('me:pw')}`]);
  });

  it('follows no redirect', async () => {
    expect((await get(`${origin}/moved`)).status).toBe(302);
    expect(seen).toEqual(['/moved']);
  });

  it('stops reading at the limit', async () => {
    await expect(read(`${origin}/huge`)).rejects.toThrow(/over the limit of 16 MiB/);
  });
});

it('gives up on a reply that stalls', async () => {
  const { exchange } = await import('#providers/http/exchange');
  await expect(exchange(`${origin}/events`, {}, { withinContentMs: 20 })).rejects.toMatchObject({
    kind: 'timeout',
  });
});

it('streams a reply before its end', async () => {
  const reader = (await streamingFetch(`${origin}/events`)).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe('first');
  release();
  expect(Buffer.from((await reader.read()).value).toString()).toBe('last');
});
