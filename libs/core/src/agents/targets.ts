import { randomUUID } from 'node:crypto';
import { badInput, quoted } from '../errors.ts';
import { spellingsOf } from '../secrets.ts';

/** An address that an agent calls, as any role and any plan may know it. */
export interface Target {
  /** Names its Connection. A changed URL gets a new one, so no secret can follow it there. */
  connectionId: string;
  /** A query may hold a key, so it is shown as `?…`. */
  url: string;
  headerNames: string[];
}

/** The whole URL and its headers. They are sealed together, and appear in no plan, reply, log or error. */
export interface Connection {
  url: string;
  headers: Record<string, string>;
}

export type Connections = Record<string, Connection>;

export interface TargetChoice {
  url: string;
  /** Left out: those stored for this very URL. */
  headers?: { name: string; value: string }[] | null;
}

const HIDDEN_QUERY = '?…';

const shownUrl = (url: string): string => url.replace(/\?.*/s, HIDDEN_QUERY);

export function holdsSecrets({ url, headerNames }: Target): boolean {
  return headerNames.length > 0 || url.endsWith(HIDDEN_QUERY);
}

/** Splits what an admin gave into what may be shown and what must be sealed. `stored` is what it replaces. */
export function resolveTargets<T extends TargetChoice>(
  choices: readonly T[],
  stored: Connections,
): { targets: (Omit<T, 'headers'> & Target)[]; connections: Connections } {
  const unclaimed = new Map(Object.entries(stored));
  const claimed = choices.map(({ url }) => {
    const same = [...unclaimed].find(([, old]) => old.url === url || shownUrl(old.url) === url);
    if (same) unclaimed.delete(same[0]);
    return same;
  });
  const dropsHeaders = [...unclaimed.values()].some(({ headers }) => Object.keys(headers).length > 0);

  const connections: Connections = {};
  const targets = choices.map(({ headers: given, ...choice }, at) => {
    const [connectionId, old] = claimed[at] ?? [randomUUID(), null];
    if (!old && choice.url.endsWith(HIDDEN_QUERY)) {
      throw badInput(`${quoted(choice.url)} stands for a query that is not stored. Give the whole URL.`);
    }
    if (!old && given === undefined && dropsHeaders) {
      throw badInput(
        'Stored headers are never sent to a changed `url`. Give `headers` again, or [] for none.',
      );
    }
    const url = old?.url ?? choice.url;
    const headers =
      given === undefined
        ? (old?.headers ?? {})
        : Object.fromEntries((given ?? []).map(({ name, value }) => [name.toLowerCase(), value]));
    connections[connectionId] = { url, headers };
    return { ...choice, connectionId, url: shownUrl(url), headerNames: Object.keys(headers) };
  });
  return { targets, connections };
}

/** Shorter values, such as `true` or `v2`, are ordinary words: hiding them would spoil answers. */
const SHORTEST = { reply: 8, error: 4 };

/** These say what kind of message it is, in words that a right answer may hold too. */
const PLAIN_HEADERS = /^(?:accept|accept-\w+|content-type|user-agent)$/;

/** Text from the other end, without the secrets that it may have echoed. */
export function withoutSecrets(
  text: string,
  { url, headers }: Connection,
  kind: keyof typeof SHORTEST,
): string {
  const { search, searchParams } = new URL(url);
  const values = [
    // `Bearer abc` and `id=abc; theme=dark` are often echoed in part.
    ...Object.entries(headers)
      .filter(([name]) => !PLAIN_HEADERS.test(name))
      .flatMap(([, value]) => [value, ...value.split(/(?:^|; *)[\w-]+[ =]/)]),
    ...search.split(/[?&][^=&]*=|[?&]/),
    ...searchParams.values(),
  ];
  return values
    .filter((value) => value.length >= SHORTEST[kind])
    .flatMap(spellingsOf)
    .sort((a, b) => b.length - a.length)
    .reduce((scrubbed, secret) => scrubbed.replaceAll(secret, '[secret]'), text);
}
