import { z } from 'zod';
import { badInput, quoted } from '../errors.ts';
import { RUN_STATUSES } from '../plans/run-status.ts';
import type { ScoreSheet } from './score-sheet.ts';

/** A run as a baseline for another server: hashes and scores, with no entry's text and no answer. */
export interface PortableBaseline {
  sheet: ScoreSheet;
  /** The hash of each row's content. */
  entries: string[];
}

const HEADER = { format: 'assay-baseline', version: 1 } as const;

export const BASELINE_FILE_BYTES = 256 * 1024 * 1024;

const count = z.int().min(0);

const baselineFile = z
  .object({
    runId: z.string(),
    status: z.enum(RUN_STATUSES),
    scoring: z.array(z.object({ kind: z.string(), options: z.unknown(), judges: z.array(z.unknown()) })),
    entries: z.array(z.string()),
    candidates: z.array(
      z.object({
        label: z.string(),
        agent: z.string().nullable(),
        agentId: z.string().nullable(),
        model: z.string().nullable(),
        counted: count,
        total: count,
        scores: z.array(z.number().min(0).max(1).nullable()),
      }),
    ),
  })
  .refine(({ entries, candidates }) => candidates.every(({ scores }) => scores.length === entries.length), {
    path: ['candidates'],
  });

/** The file's JSON, a candidate at a time. */
export function* writeBaseline({
  sheet: { candidates, ...run },
  entries,
}: PortableBaseline): Generator<string> {
  yield `${JSON.stringify({ ...HEADER, ...run, entries }).slice(0, -1)},"candidates":[`;
  for (const { candidate, scores, ...rest } of candidates) {
    const { index, label, agent, model } = candidate;
    yield `${index > 0 ? ',' : ''}${JSON.stringify({ label, agent, model, ...rest, scores: [...scores] })}`;
  }
  yield ']}\n';
}

/** `json` is what the file called `name` parsed to, if anything. */
export function readBaseline(name: string, json: unknown): PortableBaseline {
  const header = z.object({ format: z.literal(HEADER.format), version: z.number() }).safeParse(json).data;
  if (!header)
    throw badInput(`${quoted(name)} is not a baseline. Upload the JSON that a run's \`baselineUrl\` gives.`);
  if (header.version !== HEADER.version) {
    throw badInput(
      `${quoted(name)} is a baseline of version ${header.version}, and this server reads version ${HEADER.version}. ` +
        'Make the baseline and the run with the same release.',
    );
  }
  const { data, error } = baselineFile.safeParse(json);
  if (!data)
    throw badInput(
      `The baseline ${quoted(name)} is damaged at \`${error.issues[0]?.path.join('.')}\`. Download it again.`,
    );
  const { entries, candidates, ...run } = data;
  return {
    entries,
    sheet: {
      ...run,
      candidates: candidates.map(({ label, agent, model, scores, ...rest }, index) => ({
        ...rest,
        candidate: { id: `${run.runId}:${index}`, index, label, agent, model },
        scores: Float64Array.from(scores, (score) => score ?? NaN),
      })),
    },
  };
}
