import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parseAllDocuments } from 'yaml';
import { freePort } from '#cli/local/ports';
import { condaPrograms } from '../../apps/cli/bootstrap/conda.js';
import { eventually } from '../support/wait.ts';
import { describeNeeding } from './needing.ts';

const describeWithConda = describeNeeding('the manifests', ['micromamba', 'mamba', 'conda']);
const folder = join(tmpdir(), `assay-manifests-${randomUUID()}`);
const inFolder = (name) => join(folder, name);
const servers: ChildProcess[] = [];
let env;

const run = async (program, ...args) => (await promisify(execFile)(program, args, { env })).stdout;

beforeAll(async () => {
  mkdirSync(folder, { mode: 0o700 });
  const bin = await condaPrograms(['kubernetes-server', 'kubernetes-client', 'etcd', 'docker-compose']);
  if (!bin) throw new Error('This suite needs micromamba, mamba or conda on PATH.');
  // Nothing is inherited, so neither a real cluster nor a real Docker engine can be reached.
  env = { PATH: `${bin}:${process.env.PATH}`, HOME: folder, DOCKER_HOST: `unix://${inFolder('none.sock')}` };
}, 600_000);

afterAll(() => {
  for (const server of servers) server.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** A real API server on loopback, with no controller and no node: it checks and stores objects, and runs nothing. */
async function startApiServer() {
  const [client, peer] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const [port, token] = [await freePort(), randomUUID()];
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  writeFileSync(inFolder('key.pem'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  writeFileSync(inFolder('tokens.csv'), `${token},test,test,system:masters\n`);
  const start = (program, flags) => {
    const args = Object.entries<string>(flags).map(([flag, value]) => `--${flag}=${value}`);
    servers.push(spawn(program, args, { env, stdio: 'ignore' }));
  };
  start('etcd', {
    'data-dir': inFolder('etcd'),
    'listen-client-urls': client,
    'advertise-client-urls': client,
    'listen-peer-urls': peer,
    'initial-advertise-peer-urls': peer,
    'initial-cluster': `default=${peer}`,
  });
  start('kube-apiserver', {
    'etcd-servers': client,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'secure-port': port,
    'cert-dir': folder,
    'token-auth-file': inFolder('tokens.csv'),
    'authorization-mode': 'RBAC',
    'service-cluster-ip-range': '10.0.0.0/24',
    'service-account-issuer': 'assay-test',
    'service-account-key-file': inFolder('key.pem'),
    'service-account-signing-key-file': inFolder('key.pem'),
  });
  const access = [
    `--server=https://127.0.0.1:${port}`,
    `--token=${token}`,
    `--certificate-authority=${inFolder('apiserver.crt')}`,
  ];
  const kubectl = (...args) => run('kubectl', ...access, ...args);
  await eventually(() => kubectl('get', '--raw=/readyz').catch(() => false));
  return kubectl;
}

describeWithConda('Kubernetes', () => {
  const PRODUCTION = 'k8s/overlays/production';
  const FOLDERS = ['k8s/base', 'k8s/overlays/trial', PRODUCTION];
  const objectsIn = async (path) =>
    parseAllDocuments(await run('kubectl', 'kustomize', path)).map((each) => each.toJS());
  let kubectl;

  beforeAll(async () => {
    kubectl = await startApiServer();
    await kubectl('apply', '--filename=k8s/base/namespace.yaml');
  });

  const check = (...what) =>
    kubectl('apply', '--dry-run=server', '--validate=strict', '--warnings-as-errors', ...what);

  it.each(FOLDERS)('an API server accepts %s under the restricted pod security standard', async (path) => {
    expect(await check('--kustomize', path)).toMatch(/deployment.apps\/runner created/);
  });

  it('the same server refuses a pod that may run as root', async () => {
    const gateway = (await objectsIn('k8s/base')).find(({ kind }) => kind === 'Deployment');
    delete gateway.spec.template.spec.securityContext;
    writeFileSync(inFolder('root.json'), JSON.stringify(gateway));
    await expect(check('--filename', inFolder('root.json'))).rejects.toThrow(/runAsNonRoot/);
  });

  it.each(FOLDERS)('every selector in %s finds a pod, and no Secret is kept there', async (path) => {
    const objects = await objectsIn(path);
    const pods = objects.flatMap(({ spec }) => spec?.template?.metadata.labels ?? []);
    const selectors = objects.flatMap(
      ({ spec }) => spec?.podSelector?.matchLabels ?? spec?.selector?.matchLabels ?? spec?.selector ?? [],
    );
    expect(selectors.length).toBeGreaterThan(5);
    for (const selector of selectors) expect(pods).toContainEqual(expect.objectContaining(selector));
    expect(objects.map(({ kind }) => kind)).not.toContain('Secret');
  });

  it('production uses TLS to all three stores, in every container', async () => {
    const pods = (await objectsIn(PRODUCTION)).flatMap(({ spec }) => spec?.template?.spec ?? []);
    const containers = pods.flatMap((pod) => [...pod.initContainers, ...pod.containers]);
    expect(containers).toHaveLength(4);
    for (const container of containers) {
      expect(Object.fromEntries(container.env.map(({ name, value }) => [name, value]))).toMatchObject({
        DATABASE_URL: expect.stringMatching(/sslmode=verify-full$/),
        REDIS_URL: expect.stringMatching(/^rediss:/),
        S3_URL: expect.stringMatching(/^https:/),
      });
    }
  });
});

describeWithConda('Compose', () => {
  async function configWith(lines) {
    writeFileSync(inFolder('env'), lines.join('\n'));
    const options = [
      '--file=docker/compose.yaml',
      `--project-directory=${folder}`,
      `--env-file=${inFolder('env')}`,
    ];
    return JSON.parse(await run('docker-compose', ...options, 'config', '--format=json'));
  }
  const secrets = async () => (await run('sh', 'docker/make-env.sh')).trim().split('\n');

  it('is valid with the secrets that its script makes, and publishes only the gateway, on loopback', async () => {
    const { services } = await configWith(await secrets());
    const published = Object.entries<any>(services).flatMap(([name, { ports = [] }]) =>
      ports.map((port) => `${name} ${port.host_ip}:${port.published}`),
    );
    expect(published).toEqual(['gateway 127.0.0.1:4000']);
    expect(services.runner.environment.DATABASE_URL).toContain(
      services.postgres.environment.POSTGRES_PASSWORD,
    );
  });

  it('has no default for any of them', async () => {
    const lines = await secrets();
    for (const line of lines) {
      await expect(configWith(lines.filter((other) => other !== line))).rejects.toThrow(line.split('=')[0]);
    }
  });
});
