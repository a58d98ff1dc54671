import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** A folder to work in, and the built `assay` run from it as a process. */
export class Workspace {
  folder = mkdtempSync(join(tmpdir(), 'assay-cli-'));
  command = [process.execPath, resolve('dist/apps/cli/src/main.js')];
  env = {};

  path(file) {
    return join(this.folder, file);
  }

  write(files) {
    for (const [file, content] of Object.entries<any>(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content);
    }
  }

  bytes(file) {
    return readFileSync(this.path(file));
  }

  read(file) {
    return this.bytes(file).toString();
  }

  json(file) {
    return JSON.parse(this.read(file));
  }

  launch(args, env = {}) {
    const { PATH, HOME, XDG_CACHE_HOME, ASSAY_CACHE_DIR } = process.env;
    const [program, ...first] = this.command;
    const child = spawn(program, [...first, ...args], {
      cwd: this.folder,
      // Little is inherited, so no real key can reach a test.
      env: {
        PATH,
        HOME,
        XDG_CACHE_HOME,
        ASSAY_CACHE_DIR,
        AWS_EC2_METADATA_DISABLED: 'true',
        NODE_COMPILE_CACHE: resolve('.cache/compiled'),
        ASSAY_DATA_DIR: this.path('data'),
        ...this.env,
        ...env,
      },
    });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    return { child, output, ended: once(child, 'close').then(([status]) => ({ status, ...output })) };
  }

  assay(...args) {
    return this.launch(args).ended;
  }

  dispose() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** One workspace for a file's tests, aimed at this server if there is one. */
export function useWorkspace(server?) {
  const workspace = new Workspace();
  beforeAll(() => {
    if (server) workspace.env = { ASSAY_URL: server.api.url, ASSAY_API_KEY: server.api.key };
  });
  afterAll(() => workspace.dispose());
  return workspace;
}

/** A table that the simulated provider answers rightly. */
export const questions = (count) =>
  `prompt,expected\n${Array.from({ length: count }, (_, index) => `q${index + 1},a${index + 1}\n`).join('')}`;

export const ending = (status, { stdout = '' as any, stderr = '' as any } = {}) => ({
  status,
  stdout: expect.stringMatching(stdout),
  stderr: expect.stringMatching(stderr),
});

export const EXACT = ['--model', 'sim/good', '--scorer', 'exact'];
export const idIn = ({ stdout }) => /^Run +(\S+)$/m.exec(stdout)?.[1];
