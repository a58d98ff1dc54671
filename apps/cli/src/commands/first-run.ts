import { existsSync } from 'node:fs';
import { z } from 'zod';
import { readSettings } from '#config/read-settings';
import { LOCAL_ENGINE } from '#core/models/provider';
import { allEvaluations } from '../api/catalogue.ts';
import { Api } from '../api/client.ts';
import { StartRunDocument, StatusDocument } from '../generated/api.ts';
import type { DataFolder } from '../local/data-folder.ts';
import type { LocalAccess } from '../local/local-stack.ts';
import { showOutcome } from '../output/show-outcome.ts';
import { print } from '../output/terminal.ts';
import { followRun } from '../runs/follow.ts';
import { readOutcome } from '../runs/outcome.ts';

const MARKER = 'first-start.json';

const variables = z.object({ ASSAY_FIRST_RUN: z.enum(['on', 'off'], 'must be on or off').default('on') });

/** On a data folder's first start, scores the local OCR engine on the built-in benchmark. */
export async function runFirstBenchmark(
  { url, adminKey }: LocalAccess,
  folder: DataFolder,
  interrupted: AbortSignal,
): Promise<void> {
  if (readSettings(variables).ASSAY_FIRST_RUN === 'off' || existsSync(folder.path(MARKER))) return;
  const api = new Api(url, adminKey, interrupted);
  // It is missing until a start that can store its documents.
  const benchmark = (await allEvaluations(api)).find(({ builtIn }) => builtIn);
  if (!benchmark) return;
  folder.write(MARKER, { at: new Date() });

  const { platformModels, providers } = await api.ask(StatusDocument, {});
  const model = platformModels.defaultModel ?? LOCAL_ENGINE;
  if (!providers.some(({ name, kind }) => kind === 'TESSERACT' && model.startsWith(`${name}/`))) return;

  print('First start: scoring the local OCR engine on the built-in benchmark. It costs nothing.');
  // Everything that could cost money is set here, whatever the stored evaluation says.
  const { startRun } = await api.ask(StartRunDocument, {
    input: {
      evaluationId: benchmark.id,
      settings: {
        agentIds: benchmark.agents.filter(({ builtIn }) => builtIn).map(({ id }) => id),
        models: [model],
        includeDefaultModel: false,
        scorers: [{ kind: 'TRANSCRIPTION' }],
      },
    },
  });
  await followRun(api, startRun.id, interrupted);
  if (interrupted.aborted) return;
  showOutcome(await readOutcome(api, startRun.id));
  print(
    '',
    'To see whether a model beats it:',
    `  assay run "OCR benchmark" -m ${model} -m PROVIDER/MODEL`,
    '',
  );
}
