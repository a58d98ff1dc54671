import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { DatasetShape } from '#core/datasets/dataset';

const manifest = z.object({
  version: z.int().positive(),
  prompt: z.string(),
  entries: z.array(
    z.object({ kind: z.string(), document: z.string(), pages: z.int().optional(), text: z.string() }),
  ),
});

export const SEED_SHAPE: DatasetShape = {
  columns: ['document', 'kind', 'prompt', 'expected'],
  promptColumn: 'prompt',
  expectedColumn: 'expected',
};

export interface SeedFile {
  name: string;
  path: string;
  sha256: string;
  size: number;
  /** Of a PDF. */
  pages?: number;
}

/** The benchmark that this release ships. */
export interface Seed {
  /** Raised with every change, so that an older release can tell that it is older. */
  version: number;
  fingerprint: string;
  entries: { cells: string[]; file: SeedFile }[];
}

const sha256Of = (data: string | Buffer): string => hash('sha256', data);

/** Equal for two lists of entries only where their texts and their documents' bytes are. */
export function fingerprintOf(entries: readonly { cells: string[]; file?: { sha256: string } }[]): string {
  return sha256Of(JSON.stringify(entries.map(({ cells, file }) => [cells, file?.sha256])));
}

export async function readSeed(folder: string): Promise<Seed> {
  const {
    version,
    prompt,
    entries: listed,
  } = manifest.parse(JSON.parse(await readFile(join(folder, 'benchmark.json'), 'utf8')));
  const entries = await Promise.all(
    listed.map(async ({ kind, document, pages, text }) => {
      const [name, path] = [basename(document), join(folder, document)];
      const bytes = await readFile(path);
      const expected = (await readFile(join(folder, text), 'utf8')).trimEnd();
      return {
        cells: [name, kind, prompt, expected],
        file: { name, path, sha256: sha256Of(bytes), size: bytes.length, pages },
      };
    }),
  );
  return { version, fingerprint: fingerprintOf(entries), entries };
}

/** `history` is newest first. Within one version, content that has since been replaced is the older. */
export function isOutdated(
  seed: Pick<Seed, 'version' | 'fingerprint'>,
  history: readonly Pick<Seed, 'version' | 'fingerprint'>[],
): boolean {
  const [latest] = history;
  if (!latest || seed.version !== latest.version) return seed.version < (latest?.version ?? 0);
  return (
    seed.fingerprint !== latest.fingerprint &&
    history.some(({ version, fingerprint }) => version === seed.version && fingerprint === seed.fingerprint)
  );
}
