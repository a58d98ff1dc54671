import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { resolve } from 'node:path';
import pg from 'pg';
import { freePort } from '#cli/local/ports';
import { Api } from './api.ts';

export const ADMIN_KEY = 'test-admin-key';

export async function sql(url, text, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** The built gateway and runners as real processes, on a database, a Redis prefix and a bucket of their own. */
export class Assay {
  env: Record<string, string> = {};
  api = new Api('', ADMIN_KEY);
  /** All that the services have logged. */
  log = '';
  processes = new Map();

  /** Makes the stores and starts nothing. */
  async prepare(env = {}, servers = JSON.parse(process.env.TEST_SERVERS ?? 'null')) {
    const name = `t${randomBytes(6).toString('hex')}`;
    await sql(servers.DATABASE_URL, `CREATE DATABASE ${name}`);
    this.env = {
      DATABASE_URL: new URL(name, servers.DATABASE_URL).href,
      REDIS_URL: servers.REDIS_URL,
      S3_URL: new URL(servers.S3_URL.startsWith('file:') ? `${servers.S3_URL}/${name}` : name, servers.S3_URL)
        .href,
      ASSAY_REDIS_PREFIX: name,
      ASSAY_PORT: String(await freePort()),
      ASSAY_ADMIN_KEY: ADMIN_KEY,
      ASSAY_SECRET_KEY: 'test-secret-key',
      AWS_EC2_METADATA_DISABLED: 'true',
      MALLOC_ARENA_MAX: '2',
      NODE_COMPILE_CACHE: resolve('.cache/compiled'),
      ...env,
    };
    this.api.url = `http://127.0.0.1:${this.env.ASSAY_PORT}`;
    return this;
  }

  async start({ runners = 1, env = {}, servers }: any = {}) {
    await this.prepare(env, servers);
    const names = ['gateway', ...Array.from({ length: runners }, (_, index) => `runner-${index + 1}`)];
    await Promise.all(names.map((name) => this.spawn(name)));
    return this;
  }

  /** Starts `gateway…` or `runner…`, and waits until it is ready. */
  async spawn(name, env = {}) {
    const child = fork(`dist/apps/${name.split('-')[0]}/src/main.js`, {
      // Nothing is inherited, so no real key can reach a test.
      env: { PATH: process.env.PATH, ...this.env, ...env },
      execArgv: ['--max-semi-space-size=32'],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (this.log += text));
    this.processes.set(name, child);
    const [first] = await Promise.race([once(child, 'message'), once(child, 'close')]);
    if (first !== 'ready') throw new Error(`${name} did not start:\n${this.log}`);
    return child;
  }

  async kill(name, signal = 'SIGKILL') {
    const child = this.processes.get(name);
    this.processes.delete(name);
    if (child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, 'exit');
  }

  sql(text, values: unknown[] = []) {
    return sql(this.env.DATABASE_URL, text, values);
  }

  async stop() {
    await Promise.all([...this.processes.keys()].map((name) => this.kill(name)));
    if (process.env.TEST_LOG) process.stderr.write(this.log);
  }
}

/** One Assay for all the tests of a file or a `describe`. TEST_LOG=1 prints its log at the end. */
export function useAssay(options = {}) {
  const assay = new Assay();
  beforeAll(() => assay.start(options));
  afterAll(() => assay.stop());
  return assay;
}
