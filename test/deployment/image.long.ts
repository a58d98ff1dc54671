// With no Docker engine: follows the Dockerfile's steps in a scratch folder, and runs the commands on what they leave.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { freePort } from '#cli/local/ports';
import { Assay } from '../support/assay.ts';
import { runToEnd } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';
import { describeNeeding } from './needing.ts';
import { behindTls, makeCertificate } from './tls-front.ts';

const root = join(tmpdir(), `assay-image-${randomUUID()}`);
const run = promisify(execFile);
const image = { folder: '', env: {}, command: [] as string[] };
const children: ChildProcess[] = [];

function copy(words) {
  if (words[0].startsWith('--from='))
    return cpSync(join(root, words[1]), image.folder, { recursive: true, verbatimSymlinks: true });
  const context = readFileSync('.dockerignore', 'utf8').match(/(?<=^!).+/gm) ?? [];
  for (const file of words[0] === '.' ? globSync(context) : words.slice(0, -1)) {
    cpSync(file, join(image.folder, file), { recursive: true });
  }
}

beforeAll(async () => {
  mkdirSync(root, { mode: 0o700 });
  // The same install, checked by the same hashes, without asking the registry again for what npm's cache holds.
  const env = { ...process.env, npm_config_prefer_offline: 'true' };
  for (const [, step, rest = ''] of readFileSync('docker/Dockerfile', 'utf8').matchAll(/^([A-Z]+) (.+)$/gm)) {
    if (step === 'WORKDIR') mkdirSync((image.folder = join(root, rest)));
    if (step === 'COPY') copy(rest.split(' '));
    if (step === 'RUN') await run('sh', ['-c', rest], { cwd: image.folder, env });
    if (step === 'ENV')
      Object.assign(image.env, Object.fromEntries(rest.split(' ').map((pair) => pair.split(/=(.*)/))));
    if (step === 'CMD') image.command = JSON.parse(rest);
  }
  rmSync(join(root, 'source'), { recursive: true });
}, 900_000);

afterAll(() => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(root, { recursive: true, force: true });
});

describeNeeding('the image', ['openssl'])('the image', () => {
  it('holds no source and no development tool', () => {
    expect(
      ['libs/core', 'node_modules/jest', 'node_modules/prettier'].filter((path) =>
        existsSync(join(image.folder, path)),
      ),
    ).toEqual([]);
  });

  it('migrates, serves the Playground and runs the built-in benchmark, with TLS to all three stores', async () => {
    const { env: stores, api } = await new Assay().prepare();
    const certificate = makeCertificate(root);
    for (const name of ['DATABASE_URL', 'REDIS_URL', 'S3_URL']) {
      if (!stores[name]?.startsWith('file:')) stores[name] = await behindTls(stores[name], certificate);
    }
    const ports = {
      ASSAY_GATEWAY_METRICS_PORT: String(await freePort()),
      ASSAY_RUNNER_METRICS_PORT: String(await freePort()),
    };
    const untrusting = { ...image.env, ...stores, ...ports, PATH: process.env.PATH, ASSAY_HOST: '127.0.0.1' };
    const options = { cwd: image.folder, env: { ...untrusting, NODE_EXTRA_CA_CERTS: certificate.file } };
    const { services } = parse(readFileSync('docker/compose.yaml', 'utf8'));

    const [node, ...migrate] = services.migrate.command;
    await expect(run(node, migrate, { ...options, env: untrusting })).rejects.toThrow(
      /self-signed certificate/,
    );
    expect((await run(node, migrate, options)).stdout).toContain('up to date');

    for (const [program, ...args] of [image.command, services.runner.command]) {
      children.push(spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'inherit'] }));
    }
    for (const port of Object.values(ports)) {
      await eventually(() =>
        fetch(`http://127.0.0.1:${port}/health/ready`).then(
          ({ ok }) => ok,
          () => false,
        ),
      );
    }
    for (const path of ['/playground', '/playground/graphiql.js'])
      expect((await fetch(`${api.url}${path}`)).status).toBe(200);

    const [benchmark] = (await api.ask('{ evaluations { nodes { id } } }')).nodes;
    const ended = await runToEnd(
      api,
      benchmark.id,
      { rows: { from: 1, to: 2 } },
      'status reportUrl summaries { counted }',
    );
    expect(ended).toMatchObject({ status: 'COMPLETED', summaries: [{ counted: 2 }] });
    expect(await (await fetch(ended.reportUrl)).text()).toContain('</html>');

    const exits = children.map((child) => once(child, 'exit'));
    for (const child of children) child.kill('SIGTERM');
    expect((await Promise.all(exits)).map(([status]) => status)).toEqual([0, 0]);
  }, 300_000);
});
