import { compileSchema } from './json/json-schema.ts';
import { compareJson } from './json/json.ts';
import { matchPattern } from './regex.ts';
import type { HeavyTask, Verdict } from './scorer.ts';
import { compareTranscription } from './transcription/transcription.ts';

/** How long each task may take. A sound pattern needs milliseconds, and a distance between 1 MiB texts a minute. */
export const DEADLINES_MS: Record<HeavyTask['name'], number> = {
  regex: 1000,
  json: 2000,
  transcription: 120_000,
};

/** Gets a task ready, and gives the work that its deadline covers. */
export function prepareTask({ name, input }: HeavyTask): () => Verdict {
  switch (name) {
    case 'regex':
      return () => matchPattern(input);
    case 'transcription':
      return () => compareTranscription(input);
    case 'json': {
      const violationOf = input.schema === null ? undefined : compileSchema(input.schema);
      return () => compareJson(input, violationOf);
    }
  }
}
