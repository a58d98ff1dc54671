import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '../../bootstrap/steps.js';
import { identify, isAlive, type ProcessIdentity, waitUntil } from './processes.ts';

export type DocumentStoreKind = 'minio' | 'folder';

/** What a data folder keeps between starts, in `assay.json`. */
export interface FolderRecord {
  adminKey: string;
  secretKey: string;
  postgresPassword: string;
  redisPassword: string;
  minioPassword: string;
  postgresMajor?: number;
  documentStore?: DocumentStoreKind;
}

/** The folder's keys, without which the stored provider keys cannot be read. */
export const RECORD = 'assay.json';
const LOCK = 'run/lock.json';
const STOPPING = 'run/stopping';

/** The local stack's folder: its secrets, its servers' data, and the lock that keeps it to one stack. */
export class DataFolder {
  constructor(readonly root: string) {}

  path(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  read<T>(file: string): T | undefined {
    return existsSync(this.path(file)) ? (JSON.parse(readFileSync(this.path(file), 'utf8')) as T) : undefined;
  }

  /** Replaces a file whole, readable by its owner alone. */
  write(file: string, value: unknown): void {
    const draft = this.path(`${file}.new`);
    writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(draft, this.path(file));
  }

  /** The folder's record, made on first use, with these changes saved. */
  record(changes: Partial<FolderRecord> = {}): FolderRecord {
    const secret = (): string => randomBytes(24).toString('hex');
    const record: FolderRecord = {
      adminKey: `assay_${secret()}`,
      secretKey: secret(),
      postgresPassword: secret(),
      redisPassword: secret(),
      minioPassword: secret(),
      ...this.read<FolderRecord>(RECORD),
      ...changes,
    };
    this.write(RECORD, record);
    return record;
  }

  /** The live process that holds the folder, if any. */
  holder(): ProcessIdentity | undefined {
    const holder = this.read<ProcessIdentity>(LOCK);
    return holder && isAlive(holder) ? holder : undefined;
  }

  async lock(): Promise<void> {
    const mine = `run/lock-${process.pid}.json`;
    try {
      for (const folder of ['run', 'logs']) mkdirSync(this.path(folder), { recursive: true, mode: 0o700 });
      this.write(mine, identify(process.pid));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new SetupError(
        `Cannot write to ${this.root} (${code}). Set ASSAY_DATA_DIR to a folder of yours.`,
      );
    }
    try {
      await waitUntil(() => !this.holder() || !existsSync(this.path(STOPPING)), 60_000);
      if (existsSync(this.path(LOCK)) && !this.holder()) rmSync(this.path(LOCK), { force: true });
      linkSync(this.path(mine), this.path(LOCK));
      rmSync(this.path(STOPPING), { force: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      throw new SetupError(
        `Assay is already running on ${this.root} (process ${this.holder()?.pid}). Stop it, or set ASSAY_DATA_DIR to another folder.`,
      );
    } finally {
      rmSync(this.path(mine));
    }
  }

  /** From here on, another start waits for the lock instead of being refused. */
  announceStop(): void {
    writeFileSync(this.path(STOPPING), '');
  }

  unlock(): void {
    for (const file of [LOCK, STOPPING]) rmSync(this.path(file), { force: true });
  }
}
