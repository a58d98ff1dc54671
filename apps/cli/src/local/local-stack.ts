import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolderPath, readLocalSettings } from '#config/local-settings';
import { localUrl } from '#config/settings';
import { PACKAGE_ROOT } from '../../bootstrap/places.js';
import { say } from '../../bootstrap/steps.js';
import { DataFolder } from './data-folder.ts';
import { requireFreePort } from './ports.ts';
import { type ServerUrls, startPrivateServers } from './private-servers.ts';
import { Supervisor } from './supervisor.ts';

/** How to reach a running local stack. Kept in the data folder while it runs. */
export interface LocalAccess {
  url: string;
  publicUrl: string;
  adminKey: string;
  servers: ServerUrls;
  runsModels: boolean;
}

/** Without runners, no unfinished run or schedule goes on, and so nothing is spent. */
export type StackNeeds = Pick<LocalAccess, 'runsModels'>;

export const ACCESS_FILE = 'run/access.json';

/** The servers, the gateway and the runners of one data folder. */
export class LocalStack {
  readonly folder = new DataFolder(dataFolderPath());
  private readonly supervisor = new Supervisor(this.folder);
  private locked = false;

  async start({ runsModels }: StackNeeds): Promise<LocalAccess> {
    const settings = readLocalSettings();
    await this.folder.lock();
    this.locked = true;
    await this.supervisor.stopLeftovers();
    await requireFreePort(settings.ASSAY_HOST, settings.ASSAY_PORT);

    say(`Starting the servers, with data in ${this.folder.root}…`);
    const servers = await startPrivateServers(this.folder, this.supervisor, settings);
    const record = this.folder.record();
    const adminKey = settings.ASSAY_ADMIN_KEY ?? record.adminKey;
    const env = {
      NODE_COMPILE_CACHE: this.folder.path('run/compile-cache'),
      // With the smaller young generation below, this keeps a busy service's memory down at no cost in speed.
      MALLOC_ARENA_MAX: '2',
      ...process.env,
      ...servers,
      ASSAY_ADMIN_KEY: adminKey,
      ASSAY_SECRET_KEY: settings.ASSAY_SECRET_KEY ?? record.secretKey,
    };
    const startService = (name: string, app: string): Promise<void> =>
      this.supervisor.start({
        name,
        tier: 'service',
        command: [
          process.execPath,
          '--max-semi-space-size=32',
          join(PACKAGE_ROOT, `dist/apps/${app}/src/main.js`),
        ],
        options: { env },
      });

    say(`Starting the gateway${runsModels ? ' and the runner' : ''}…`);
    const runners = Array.from(
      { length: runsModels ? settings.ASSAY_RUNNERS : 0 },
      (_, index) => `runner-${index + 1}`,
    );
    await Promise.all([
      startService('gateway', 'gateway'),
      ...runners.map((name) => startService(name, 'runner')),
    ]);

    const url = localUrl(settings.ASSAY_HOST, settings.ASSAY_PORT);
    const access = {
      url,
      publicUrl: settings.ASSAY_PUBLIC_URL?.replace(/\/+$/, '') ?? url,
      adminKey,
      servers,
      runsModels,
    };
    this.folder.write(ACCESS_FILE, access);
    return access;
  }

  async stop(): Promise<void> {
    if (!this.locked) return;
    this.folder.announceStop();
    rmSync(this.folder.path(ACCESS_FILE), { force: true });
    await this.supervisor.stop();
    this.folder.unlock();
    this.locked = false;
  }
}
