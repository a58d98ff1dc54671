// The `--json` file: a run's outcome for programs, and all that a later run needs to be compared with it.
import { PassThrough } from 'node:stream';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import type { Api } from '../api/client.ts';
import { Refusal } from '../exit.ts';
import { readText } from '../files.ts';
import { BaselineUrlDocument } from '../generated/api.ts';
import { existing } from './find-run.ts';
import { type Check, verdictOf } from './gate.ts';
import type { Outcome } from './outcome.ts';

const FORMAT = { format: 'assay-run', version: 1 } as const;

const runFile = z.object({
  format: z.literal(FORMAT.format),
  version: z.literal(FORMAT.version),
  run: z.object({ id: z.string(), status: z.string() }),
  /** Only the server reads it. */
  baseline: z.unknown(),
});

export type RunFile = z.infer<typeof runFile>;

async function portableBaseline(api: Api, id: string): Promise<unknown> {
  const { baselineUrl } = existing((await api.ask(BaselineUrlDocument, { id })).run, id);
  if (!baselineUrl) return null;
  const bytes = new PassThrough();
  const [baseline] = await Promise.all([json(bytes), api.download(baselineUrl, bytes)]);
  return baseline;
}

export async function runFileOf(api: Api, outcome: Outcome, checks: Check[]): Promise<string> {
  const readable = JSON.stringify({ ...FORMAT, verdict: verdictOf(checks), checks, ...outcome }, null, 2);
  // The baseline has an item for each entry, so it stays on one line.
  const baseline = JSON.stringify(await portableBaseline(api, outcome.run.id));
  return `${readable.slice(0, -'\n}'.length)},\n  "baseline": ${baseline}\n}\n`;
}

export function readRunFile(file: string): RunFile {
  const text = readText(file);
  try {
    return runFile.parse(JSON.parse(text));
  } catch {
    throw new Refusal(`${file} is not a file that \`assay run --json\` wrote, so it cannot be a baseline.`);
  }
}
