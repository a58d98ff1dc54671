import { createClient } from 'graphql-ws';

/** A client of the public API, with one key. */
export class Api {
  url;
  key;

  constructor(url, key) {
    this.url = url;
    this.key = key;
  }

  as(key) {
    return new Api(this.url, key);
  }

  get headers() {
    return this.key ? { authorization: `Bearer ${this.key}` } : {};
  }

  /** The whole GraphQL response. */
  async raw(query, variables = {}) {
    const response = await fetch(`${this.url}/graphql`, {
      method: 'POST',
      headers: { ...this.headers, 'content-type': 'application/json' },
      body: JSON.stringify({ query, variables }),
    });
    return JSON.parse(await response.text());
  }

  /** The value of the operation's first field. Throws on any error. */
  async ask(query, variables = {}): Promise<any> {
    const { data, errors } = await this.raw(query, variables);
    if (errors) throw Object.assign(new Error(errors[0].message), { code: errors[0].extensions?.code });
    return Object.values(data)[0];
  }

  /** Runs a mutation whose one argument is `input`, such as `createAgent`, and selects these fields. */
  mutate(name, input, fields = 'id') {
    const type = `${name[0].toUpperCase()}${name.slice(1)}Input`;
    return this.ask(`mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} } }`, { input });
  }

  /** Sends a file to `POST /documents`, and gives its id. */
  async upload(name, body) {
    const url = `${this.url}/documents?name=${encodeURIComponent(name)}`;
    const response = await fetch(url, { method: 'POST', headers: this.headers, body, duplex: 'half' });
    const { id, errors } = JSON.parse(await response.text());
    if (errors) throw Object.assign(new Error(errors[0].message), { code: errors[0].extensions.code });
    return id;
  }

  /** Collects an operation's items over graphql-ws. `ended` gives its failure, or nothing when it completes. */
  subscribe(query, variables = {}) {
    const url = `${this.url.replace('http', 'ws')}/graphql`;
    const client = createClient({ url, connectionParams: this.headers, retryAttempts: 0 });
    const items: any[] = [];
    const ended = new Promise<any>((resolve) => {
      client.subscribe(
        { query, variables },
        {
          next: ({ data, errors }) => (errors ? resolve(errors) : items.push(Object.values(data ?? {})[0])),
          error: resolve,
          complete: () => resolve(undefined),
        },
      );
    });
    return { items, ended, close: () => Promise.resolve(client.dispose()).catch(() => {}) };
  }
}

/** The code and message of a call that must be refused. */
export async function refusalOf(call) {
  const error = await call.then(
    () => new Error('The call was not refused.'),
    (thrown) => thrown,
  );
  if (!error.code) throw error;
  return { code: error.code, message: error.message };
}

export const refusal = (code, message) => ({ code, message: expect.stringMatching(message) });
