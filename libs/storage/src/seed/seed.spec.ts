import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isOutdated, readSeed } from './seed.ts';

it('has a new version for each change to the benchmark', async () => {
  // When this fails, raise `version` in seed/benchmark.json, and then change both values here.
  expect(await readSeed('seed')).toMatchObject({
    version: 1,
    fingerprint: '577f32efb33a8142598b86720bc068eb327b182d40c677103f0aced8b22e52dc',
  });
});

it('ships the texts and PDFs that the generator makes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'assay-seed-'));
  try {
    execFileSync(process.execPath, ['seed/generator/generate.ts', folder]);
    cpSync('seed/benchmark.json', join(folder, 'benchmark.json'));
    // The scans' pixels can differ from one processor to another.
    const portable = async (from) =>
      (await readSeed(from)).entries.map(({ cells, file }) => [
        cells,
        file.name.endsWith('.pdf') && file.sha256,
      ]);
    expect(await portable(folder)).toEqual(await portable('seed'));
  } finally {
    rmSync(folder, { recursive: true });
  }
});

it('names only reserved domains and addresses', async () => {
  const text = (await readSeed('seed')).entries.map(({ cells }) => cells.at(-1)).join('\n');
  const addresses = text.match(/\b\d+(\.\d+){3}\b/g) ?? [];
  const hosts = (text.match(/\b[a-z][\w-]+(\.[a-z][\w-]+)+/gi) ?? []).filter(
    (name) => !/\.(exe|dll|iso|lnk|jsp|jar)$/i.test(name),
  );
  expect(Math.min(addresses.length, hosts.length)).toBeGreaterThan(10);
  expect(addresses.filter((address) => !/^(192\.0\.2|198\.51\.100|203\.0\.113)\./.test(address))).toEqual([]);
  expect(hosts.filter((host) => !/\.example(\.(com|net|org))?$/.test(host))).toEqual([]);
});

it.each([
  ['the first seed', '1a', [], false],
  ['the seed in force', '1b', ['1b', '1a'], false],
  ['a higher version', '2a', ['1b', '1a'], false],
  ['new content under the same version', '1c', ['1b', '1a'], false],
  ['a lower version', '1c', ['2a'], true],
  ['content that was replaced under the same version', '1a', ['1b', '1a'], true],
])('tells whether %s is outdated', (_, seed, history, outdated) => {
  const read = (text) => ({ version: Number(text[0]), fingerprint: text[1] });
  expect(isOutdated(read(seed), history.map(read))).toBe(outdated);
});
