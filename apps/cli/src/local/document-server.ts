import { mkdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { say, SetupError } from '../../bootstrap/steps.js';
import type { DataFolder } from './data-folder.ts';
import { freePort } from './ports.ts';
import { findMinio } from './server-programs.ts';
import type { Supervisor } from './supervisor.ts';

/** Starts a private MinIO, or uses a plain folder where there is none, and gives the store's URL. */
export async function startDocumentStore(folder: DataFolder, supervisor: Supervisor): Promise<string> {
  const { documentStore, minioPassword } = folder.record();
  const minio = documentStore === 'folder' ? undefined : await findMinio();
  if (!minio && documentStore === 'minio') {
    throw new SetupError(`The documents in ${folder.root} are in MinIO. Put minio or micromamba on PATH.`);
  }
  folder.record({ documentStore: minio ? 'minio' : 'folder' });
  const home = folder.path(minio ? 'minio' : 'documents');
  mkdirSync(home, { recursive: true, mode: 0o700 });
  if (!minio) {
    if (!documentStore) say(`MinIO is not installed, so documents go in ${home}.`);
    return pathToFileURL(home).href;
  }

  const address = `127.0.0.1:${await freePort()}`;
  await supervisor.start({
    name: 'minio',
    tier: 'server',
    command: [
      minio,
      'server',
      '--quiet',
      '--address',
      address,
      '--certs-dir',
      folder.path('run/certs'),
      home,
    ],
    options: {
      env: {
        HOME: folder.path('run'),
        MINIO_ROOT_USER: 'assay',
        MINIO_ROOT_PASSWORD: minioPassword,
        MINIO_UPDATE: 'off',
        MINIO_BROWSER: 'off',
        MINIO_CALLHOME_ENABLE: 'off',
      },
    },
    isReady: () =>
      fetch(`http://${address}/minio/health/cluster`).then(
        (response) => response.ok,
        () => false,
      ),
  });
  return `http://assay:${minioPassword}@${address}/assay`;
}
