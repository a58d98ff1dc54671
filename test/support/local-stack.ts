import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '#cli/local/ports';
import { Api } from './api.ts';
import { eventually } from './wait.ts';

/** Runs `assay start` as a user does: the supervisor, its private servers, the gateway and the runners. */
export class LocalStackProcess {
  folder = mkdtempSync(join(tmpdir(), 'assay-local-'));
  output = '';
  api = new Api('', '');
  child;
  exited;
  port;

  async launch(env = {}) {
    this.port ??= await freePort();
    this.output = '';
    const { PATH, HOME, XDG_CACHE_HOME, ASSAY_CACHE_DIR } = process.env;
    this.child = spawn(process.execPath, ['dist/apps/cli/src/main.js', 'start'], {
      env: {
        PATH,
        HOME,
        XDG_CACHE_HOME,
        ASSAY_CACHE_DIR,
        AWS_EC2_METADATA_DISABLED: 'true',
        ASSAY_FIRST_RUN: 'off',
        ASSAY_DATA_DIR: this.folder,
        ASSAY_PORT: String(this.port),
        ...env,
      },
    });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.on('data', (text) => (this.output += text));
    this.exited = once(this.child, 'exit').then(([status]) => status);
    return this;
  }

  async start(env = {}) {
    await this.launch(env);
    const [, url, key] = await eventually(() => {
      if (this.child.exitCode !== null) throw new Error(`Assay did not start:\n${this.output}`);
      return /(http:\S+)\/playground#key=(\S+)\n/.exec(this.output);
    }, 110_000);
    Object.assign(this.api, { url, key });
    return this;
  }

  /** The process ids in `run/`, by name. */
  get pids(): Record<string, number> {
    const files = readdirSync(join(this.folder, 'run')).filter((file) => file.endsWith('.pid'));
    return Object.fromEntries(
      files.map((file) => [file.slice(0, -4), Number(readFileSync(join(this.folder, 'run', file), 'utf8'))]),
    );
  }

  stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    return this.exited;
  }

  async dispose() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
