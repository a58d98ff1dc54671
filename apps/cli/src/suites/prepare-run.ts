import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { quoted } from '#core/errors';
import { allEvaluations, named } from '../api/catalogue.ts';
import { type Api, hasCode } from '../api/client.ts';
import { type UploadedTable, uploadTable } from '../datasets/upload-table.ts';
import { Refusal } from '../exit.ts';
import {
  CreateEvaluationDocument,
  DeleteAgentDocument,
  DeleteDatasetDocument,
  DeleteEvaluationDocument,
  type EvaluationFieldsFragment,
  ImportDatasetDocument,
  type StartRunInput,
  type TypedDocumentString,
  UpdateAgentDocument,
  UpdateEvaluationDocument,
} from '../generated/api.ts';
import { tableFacts } from '../output/preview.ts';
import { print } from '../output/terminal.ts';
import { agentsOf, ownAgentIds } from './agents.ts';
import type { SuiteDataset } from './suite-file.ts';
import type { Suite } from './suite.ts';

export interface PreparedRun {
  /** Holds all that the suite says, so that the run is this suite's whatever another branch saves meanwhile. */
  input: StartRunInput;
  /** The columns of its datasets. */
  columns: string[];
  table?: UploadedTable;
  /** Makes the stored evaluation and its personas match the suite, for the Playground and for schedules. */
  save: () => Promise<void>;
}

export interface Preparation {
  /** A dry run works on copies, since a new version of the dataset would change what the stored evaluation runs. */
  dryRun: boolean;
  /** Takes the removal of each thing that is of use only if the run starts. */
  undo: AsyncDisposableStack;
}

async function ofStoredEvaluation(
  api: Api,
  suite: Suite,
  all: EvaluationFieldsFragment[],
): Promise<PreparedRun> {
  const evaluation = named(all, 'evaluation', suite.name);
  if (!evaluation) throw new Refusal(`There is no file or evaluation called ${quoted(suite.name)}.`);
  const agentIds = (await agentsOf(api, suite.agents, new Set())).map(({ id }) => id);
  return {
    input: {
      evaluationId: evaluation.id,
      settings: { ...suite.settings, ...(agentIds.length > 0 && { agentIds }) },
    },
    columns: evaluation.datasets.flatMap(({ columns }) => columns),
    save: () => Promise.resolve(),
  };
}

/** For a change that another branch can make impossible at any moment, and that this run does not depend on. */
function unlessOvertaken(error: unknown): void {
  if (!hasCode(error, 'BAD_USER_INPUT', 'CONFLICT', 'NOT_FOUND')) throw error;
}

async function ofFile(
  api: Api,
  suite: Suite,
  source: SuiteDataset,
  all: EvaluationFieldsFragment[],
  { dryRun, undo }: Preparation,
): Promise<PreparedRun> {
  const removeLater = (deletion: TypedDocumentString<unknown, { id: string }>, id: string): void =>
    undo.defer(async () => {
      await api.despiteInterruption().ask(deletion, { id }).catch(unlessOvertaken);
    });
  const name = dryRun ? `Dry run ${randomUUID()}` : suite.name;
  // The oldest, so that two jobs which each made one agree from then on.
  const stored = all.findLast((evaluation) => evaluation.name === suite.name && !evaluation.builtIn);
  const table = await uploadTable(api, source);
  const datasetName = name === basename(source.file) ? name : `${name} (${basename(source.file)})`;
  // Left out, a role would be inherited from whichever run came before.
  const { promptColumn = null, expectedColumn = null } = source;
  const { importDataset: dataset } = await api.ask(ImportDatasetDocument, {
    input: { name: datasetName, source: { ...table.source, promptColumn, expectedColumn }, mode: 'REPLACE' },
  });
  if (dryRun) removeLater(DeleteDatasetDocument, dataset.id);
  // Shown now, since what the file was taken to be often explains a refusal below.
  print(...tableFacts(table, dryRun ? undefined : dataset.version, suite.settings.promptTemplate));

  const own = ownAgentIds(stored, all);
  const agents = await agentsOf(api, suite.agents, own);
  const personas = agents.flatMap(({ id, persona }) =>
    persona ? { agentId: id, systemPrompt: persona.systemPrompt } : [],
  );
  for (const { agentId } of personas) if (!own.has(agentId)) removeLater(DeleteAgentDocument, agentId);

  // Null takes the default, so that a line taken out of the suite is taken out of the evaluation.
  const {
    models = [],
    promptTemplate = null,
    systemPrompt = null,
    trials = 1,
    scorers = null,
  } = suite.settings;
  const members = {
    datasetIds: [dataset.id],
    agentIds: agents.map(({ id }) => id),
    includeDefaultModel: null,
  };
  const settings = { ...members, models, promptTemplate, systemPrompt, trials, scorers };
  const datasetVersions = [{ datasetId: dataset.id, version: dataset.version }];
  const create = async (): Promise<string> => {
    const input = { name, ...settings, datasetVersions };
    const { id } = (await api.ask(CreateEvaluationDocument, { input })).createEvaluation;
    if (dryRun) removeLater(DeleteEvaluationDocument, id);
    return id;
  };
  const evaluationId = stored?.id ?? (await create());

  const save = async (): Promise<void> => {
    for (const { agentId: id, ...input } of personas) {
      await api.ask(UpdateAgentDocument, { id, input }).catch(unlessOvertaken);
    }
    const input = { ...settings, datasetVersions: [] };
    await api.ask(UpdateEvaluationDocument, { id: evaluationId, input }).catch(unlessOvertaken);
  };
  return {
    input: { evaluationId, settings, datasetVersions, personas },
    columns: table.preview.columns,
    table,
    save,
  };
}

/** Puts on the server what a run of the suite needs, reusing what earlier runs of it left there. */
export async function prepareRun(api: Api, suite: Suite, how: Preparation): Promise<PreparedRun> {
  const all = await allEvaluations(api);
  return suite.dataset ? ofFile(api, suite, suite.dataset, all, how) : ofStoredEvaluation(api, suite, all);
}
