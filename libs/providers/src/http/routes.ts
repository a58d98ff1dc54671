import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { LRUCache } from 'lru-cache';
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { proxySettings } from '#config/proxy-settings';
import { CallError } from '#core/models/call-error';
import { isLoopbackHost, isRefusedHost } from '#core/network/addresses';

const refusal = (host: string): CallError =>
  new CallError('model', `${host} is a link-local or cloud metadata address, which Assay does not call.`);

/** Checks the very addresses that the socket will use, so a name cannot change between check and connection. */
export const guardedLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    const addresses = typeof found === 'string' ? [{ address: found }] : found;
    const refused = !error && addresses.some(({ address }) => isRefusedHost(address));
    callback(refused ? refusal(hostname) : error, found, family);
  });
};

/** Each call has its own deadline, which may be longer than undici's five minutes. */
export const NO_DEADLINES = { headersTimeout: 0, bodyTimeout: 0 };

const OPTIONS = { ...NO_DEADLINES, allowH2: false, connect: { lookup: guardedLookup } };

const direct = new Agent(OPTIONS);
const byEnvironment = new EnvHttpProxyAgent({ ...OPTIONS, ...proxySettings() });

const routes = new LRUCache<string, Dispatcher>({
  max: 1000,
  memoMethod(host) {
    if (isRefusedHost(host)) throw refusal(host);
    return isLoopbackHost(host) ? direct : byEnvironment;
  },
});

/** The way to a host: through the environment's proxy, except to loopback. Throws for a refused address. */
export function routeTo(url: URL): Dispatcher {
  return routes.memo(url.hostname);
}
