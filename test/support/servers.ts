import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DataFolder } from '#cli/local/data-folder';
import { startPrivateServers } from '#cli/local/private-servers';
import { Supervisor } from '#cli/local/supervisor';

/** The same private servers as `npm start`, on a folder that is thrown away. */
export async function startScratchServers() {
  const folder = new DataFolder(mkdtempSync(join(tmpdir(), 'assay-test-')));
  const supervisor = new Supervisor(folder);
  const stop = async () => {
    await supervisor.stop();
    rmSync(folder.root, { recursive: true, force: true });
  };
  await folder.lock();
  const urls = await startPrivateServers(folder, supervisor).catch(async (error) => {
    await stop();
    throw error;
  });
  return { urls, folder, stop };
}

async function startContainers() {
  const { GenericContainer, Wait } = await import('testcontainers');
  const [postgres, valkey, minio] = await Promise.all([
    new GenericContainer('postgres:18-alpine')
      .withEnvironment({ POSTGRES_PASSWORD: 'test-only' })
      .withExposedPorts(5432)
      .withWaitStrategy(Wait.forLogMessage(/ready to accept connections/, 2))
      .start(),
    new GenericContainer('valkey/valkey:9-alpine').withExposedPorts(6379).start(),
    new GenericContainer('minio/minio:RELEASE.2025-01-20T14-49-07Z')
      .withEnvironment({ MINIO_ROOT_USER: 'assay', MINIO_ROOT_PASSWORD: 'test-only', MINIO_UPDATE: 'off' })
      .withCommand(['server', '/data'])
      .withExposedPorts(9000)
      .withWaitStrategy(Wait.forHttp('/minio/health/cluster', 9000))
      .start(),
  ]);
  const address = (container) => `${container.getHost()}:${container.getFirstMappedPort()}`;
  const urls = {
    DATABASE_URL: `postgres://postgres:test-only@${address(postgres)}/postgres`,
    REDIS_URL: `redis://${address(valkey)}`,
    S3_URL: `http://assay:test-only@${address(minio)}/assay`,
  };
  return { urls, stop: () => Promise.all([postgres, valkey, minio].map((container) => container.stop())) };
}

/** Containers where a Docker engine answers, and private servers elsewhere. */
export function startTestServers() {
  const hasDocker = spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 5000 }).status === 0;
  return hasDocker ? startContainers() : startScratchServers();
}
