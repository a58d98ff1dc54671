import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { closeSync, existsSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { BAD_SETTING_STATUS } from '#config/read-settings';
import { say, SetupError } from '../../bootstrap/steps.js';
import type { DataFolder } from './data-folder.ts';
import { identify, type ProcessIdentity, terminate, waitUntil } from './processes.ts';

export interface Program {
  /** Names its pid file and its log. */
  name: string;
  /** Services stop before the servers that they write to. */
  tier: 'service' | 'server';
  command: string[];
  options?: SpawnOptions;
  /** An open file that the program gets as descriptor 3. */
  descriptor?: number;
  /** Whether a server accepts work. A service says so itself, over IPC. */
  isReady?: () => Promise<boolean>;
}

interface Child extends ProcessIdentity {
  tier: Program['tier'];
}

/** A service has refused its settings, and has already said why. */
export class RefusedSettings extends Error {}

const CHILDREN = 'run/children.json';
const START_DEADLINE_MS = 120_000;
const RESTART_DELAY_MS = 500;
const FIRST_START_TRIES = 4;

/** Keeps the local stack's processes running, and stops them in order. */
export class Supervisor {
  private children: Record<string, Child> = {};
  private stopping = false;
  private lastComplaint: Buffer | undefined;

  constructor(private readonly folder: DataFolder) {}

  /** Stops whatever a supervisor that was killed has left on this folder. */
  async stopLeftovers(): Promise<void> {
    this.children = this.folder.read(CHILDREN) ?? {};
    await this.stopChildren();
  }

  /** Starts a program and waits until it is ready. From then on it is restarted whenever it dies. */
  async start(program: Program): Promise<void> {
    const log = this.logOf(program);
    if (existsSync(log)) renameSync(log, `${log}.1`);
    // After a crash, PostgreSQL refuses to start until its last workers have noticed and gone.
    for (let tries = 0; tries < FIRST_START_TRIES && !this.stopping; tries++) {
      const child = this.spawn(program);
      let ready = false;
      child.once('message', () => (ready = true));
      const ended = (): boolean => child.exitCode !== null || child.signalCode !== null;
      const settled = async (): Promise<boolean> => ended() || ready || Boolean(await program.isReady?.());
      if (!(await waitUntil(settled, START_DEADLINE_MS))) break;
      if (!ended()) return this.restartOnExit(program, child);
      if (child.exitCode === BAD_SETTING_STATUS) throw new RefusedSettings();
      await sleep(RESTART_DELAY_MS);
    }
    throw new SetupError(`${program.name} did not start. Its log is ${log}.`);
  }

  async stop(): Promise<void> {
    this.stopping = true;
    await this.stopChildren();
  }

  private async stopChildren(): Promise<void> {
    for (const tier of ['service', 'server']) {
      const named = Object.entries(this.children).filter(([, child]) => child.tier === tier);
      await Promise.all(named.map(([, child]) => terminate(child)));
      for (const [name] of named) rmSync(this.folder.path('run', `${name}.pid`), { force: true });
    }
    this.children = {};
    rmSync(this.folder.path(CHILDREN), { force: true });
  }

  private restartOnExit(program: Program, child: ChildProcess): void {
    child.once('exit', (code, signal) => {
      if (this.stopping) return;
      say(`${program.name} ended (${signal ?? `status ${code}`}); starting it again.`);
      setTimeout(() => this.stopping || this.restartOnExit(program, this.spawn(program)), RESTART_DELAY_MS);
    });
  }

  private spawn(program: Program): ChildProcess {
    const [file = '', ...args] = program.command;
    const log = openSync(this.logOf(program), 'a', 0o600);
    const child = spawn(file, args, {
      // In its own process group, so that Ctrl-C reaches only the supervisor, which stops things in order.
      detached: true,
      stdio:
        program.tier === 'service'
          ? ['ignore', log, 'pipe', 'ipc']
          : ['ignore', log, log, program.descriptor ?? 'ignore'],
      ...program.options,
    });
    closeSync(log);
    child.stderr?.on('data', (chunk: Buffer) => {
      // A setting that every service refuses is reported once.
      if (!this.lastComplaint?.equals(chunk)) process.stderr.write(chunk);
      this.lastComplaint = chunk;
    });
    child.on('error', (error) => say(`${program.name}: ${error.message}`));
    if (child.pid !== undefined) {
      this.children[program.name] = { ...identify(child.pid), tier: program.tier };
      this.folder.write(CHILDREN, this.children);
      writeFileSync(this.folder.path('run', `${program.name}.pid`), `${child.pid}\n`);
    }
    return child;
  }

  private logOf(program: Program): string {
    return this.folder.path('logs', `${program.name}.log`);
  }
}
