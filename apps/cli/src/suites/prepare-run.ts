import { basename } from 'node:path';
import { quoted, quotedList } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { type RowChoice, selectRows } from '#core/plans/row-selection';
import { allEvaluations, named } from '../api/catalogue.ts';
import type { Api } from '../api/client.ts';
import { type UploadedTable, uploadTable } from '../datasets/upload-table.ts';
import { Refusal } from '../exit.ts';
import {
  CreateEvaluationDocument,
  type CreateEvaluationInput,
  type DatasetFieldsFragment,
  ImportDatasetDocument,
  type StartRunInput,
  UpdateAgentDocument,
  UpdateEvaluationDocument,
} from '../generated/api.ts';
import { firstRowFacts, tableFacts } from '../output/preview.ts';
import { fact, print } from '../output/terminal.ts';
import { estimateOf } from '../runs/estimate.ts';
import { agentsOf, ownAgentIds, type SuiteAgent } from './agents.ts';
import { Drafts, unlessOvertaken } from './drafts.ts';
import type { SuiteDataset } from './suite-file.ts';
import type { Suite } from './suite.ts';

export interface PreparedRun {
  /** Holds all that the suite says, so that the run is this suite's whatever another branch saves meanwhile. */
  input: StartRunInput;
  /** Makes the stored evaluation and its personas match the suite, for the Playground and for schedules. */
  save?: () => Promise<void>;
}

interface Preparation extends RowChoice {
  dryRun?: boolean;
  /** Takes each thing that is of use only if the run starts. */
  drafts: Drafts;
}

type EvaluationSettings = Omit<CreateEvaluationInput, 'name' | 'datasetVersions'>;

function requireSegments({ segments }: Suite, columns: string[]): void {
  const unknown = segments?.find((column) => !columns.includes(column));
  if (unknown === undefined) return;
  throw new Refusal(
    `There is no column ${quoted(unknown)} to segment by. The columns are ${quotedList(columns)}.`,
  );
}

async function ofStoredEvaluation(api: Api, suite: Suite, { drafts }: Preparation): Promise<PreparedRun> {
  const evaluation = named(await allEvaluations(api), 'evaluation', suite.name);
  if (!evaluation) throw new Refusal(`There is no file or evaluation called ${quoted(suite.name)}.`);
  requireSegments(
    suite,
    evaluation.datasets.flatMap(({ columns }) => columns),
  );
  const agentIds = (await agentsOf(api, suite.agents, new Set(), drafts)).map(({ id }) => id);
  const settings = { ...suite.settings, ...(agentIds.length > 0 && { agentIds }) };
  return { input: { evaluationId: evaluation.id, settings } };
}

/** Null takes the default, so that a line taken out of the suite is taken out of the evaluation. */
function settingsOf({ settings }: Suite, agents: SuiteAgent[], datasetId: string): EvaluationSettings {
  const { models = [], promptTemplate = null, systemPrompt = null, trials = 1, scorers = null } = settings;
  const members = {
    datasetIds: [datasetId],
    agentIds: agents.map(({ id }) => id),
    includeDefaultModel: null,
  };
  return { ...members, models, promptTemplate, systemPrompt, trials, scorers };
}

async function importTable(api: Api, { name }: Suite, table: UploadedTable): Promise<DatasetFieldsFragment> {
  const file = basename(table.file);
  // Left out, a role would be inherited from whichever run came before.
  const { promptColumn = null, expectedColumn = null } = table.source;
  const source = { ...table.source, promptColumn, expectedColumn };
  const input = { name: name === file ? name : `${name} (${file})`, source, mode: 'REPLACE' } as const;
  const { importDataset: dataset } = await api.ask(ImportDatasetDocument, { input });
  print(fact('Stored as', `${quoted(dataset.name)}, version ${dataset.version}`));
  return dataset;
}

async function ofFile(api: Api, suite: Suite, source: SuiteDataset, how: Preparation): Promise<PreparedRun> {
  const table = await uploadTable(api, source);
  // Shown now, since what the file was taken to be often explains a refusal below.
  print(...tableFacts(table, suite.settings.promptTemplate));
  requireSegments(suite, table.preview.columns);
  const rows = selectRows(how, basename(table.file), table.preview.rowCount).count;

  const all = await allEvaluations(api);
  // The oldest, so that two jobs which each made one agree from then on.
  const stored = all.findLast(({ name, builtIn }) => name === suite.name && !builtIn);
  const own = ownAgentIds(stored, all);
  const agents = await agentsOf(api, suite.agents, own, how.drafts);
  const personas = agents.flatMap(({ id, persona }) =>
    persona ? { agentId: id, systemPrompt: persona.systemPrompt } : [],
  );
  const inputFor = async (
    { id, version }: DatasetFieldsFragment,
    create: (settings: Omit<CreateEvaluationInput, 'name'>) => Promise<string>,
  ): Promise<StartRunInput> => {
    const settings = settingsOf(suite, agents, id);
    const datasetVersions = [{ datasetId: id, version }];
    const evaluationId = stored?.id ?? (await create({ ...settings, datasetVersions }));
    return { evaluationId, settings, datasetVersions, personas };
  };

  // A new version changes what the stored evaluation and its schedule run, so all that can be refused comes first.
  {
    await using drafts = new Drafts(api);
    const input = await inputFor(await drafts.outlineOf(table), (settings) => drafts.evaluation(settings));
    const { answerCalls } = await estimateOf(api, { ...input, budgetUsd: suite.budgetUsd });
    if (answerCalls * rows > LIMITS.resultsPerRun)
      throw overLimit('The run', LIMITS.resultsPerRun, 'results');
  }
  print(...firstRowFacts(table, suite.settings.promptTemplate));
  if (how.dryRun) {
    const copy = await how.drafts.copyOf(table);
    return { input: await inputFor(copy, (settings) => how.drafts.evaluation(settings)) };
  }

  const input = await inputFor(await importTable(api, suite, table), async (settings) => {
    const made = await api.ask(CreateEvaluationDocument, { input: { ...settings, name: suite.name } });
    return made.createEvaluation.id;
  });
  const save = async (): Promise<void> => {
    for (const { agentId: id, ...persona } of personas) {
      await api.ask(UpdateAgentDocument, { id, input: persona }).catch(unlessOvertaken);
    }
    const changes = { id: input.evaluationId, input: { ...input.settings, datasetVersions: [] } };
    await api.ask(UpdateEvaluationDocument, changes).catch(unlessOvertaken);
  };
  return { input, save };
}

/** Puts on the server what a run of the suite needs, reusing what earlier runs of it left there. */
export function prepareRun(api: Api, suite: Suite, how: Preparation): Promise<PreparedRun> {
  return suite.dataset ? ofFile(api, suite, suite.dataset, how) : ofStoredEvaluation(api, suite, how);
}
