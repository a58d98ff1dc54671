// The shape of a suite file. suite.schema.json is generated from it, so its descriptions show in editors.
import { z } from 'zod';

const text = z.string().min(1);
const share = z.number().min(0).max(1);
const flag = (description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().describe(description);
const model = z.string().regex(/^[^/]+\/.+/, 'must name a model as PROVIDER/MODEL');

export const scorerKind = z.enum([
  'judge',
  'exact',
  'contains',
  'regex',
  'number',
  'json',
  'transcription',
  'tool-calls',
]);

const scorer = z.strictObject({
  kind: scorerKind,
  name: text.optional().describe('What results call it. Default: its kind.'),
  passAt: share.optional().describe('The share of the scale from which an answer passes.'),
  referenceColumn: text.optional().describe('The column to compare with. Default: the expected column.'),
  judge: z
    .strictObject({
      model: model.optional().describe("Default: the server's judge model."),
      panel: z.array(model).optional().describe('Instead of `model`: several judges, whose median counts.'),
      criteria: text
        .optional()
        .describe('Takes {column} placeholders. Default: agreement with the reference.'),
      min: z.number().optional().describe('The worst score. Default: 0.'),
      max: z.number().optional().describe('The best score. Default: 10.'),
      seesAttachments: flag("Whether it is sent the entry's files."),
      seesTranscript: flag("Whether it is shown the candidate's tool calls."),
    })
    .optional(),
  match: z
    .strictObject({ ignoreCase: flag('Whether capitals and small letters count as the same.') })
    .optional()
    .describe('For exact and contains.'),
  regex: z
    .strictObject({
      pattern: text.optional().describe("In JavaScript's syntax. Default: the reference."),
      flags: z.string().optional().describe('Any of i, m and s.'),
    })
    .optional(),
  number: z
    .strictObject({
      tolerance: z.number().min(0).optional().describe('How far off the number may be.'),
      relativeTolerance: z.number().min(0).optional().describe('The same, as a share of the reference.'),
    })
    .optional(),
  json: z
    .strictObject({
      schema: z
        .record(z.string(), z.unknown())
        .optional()
        .describe('A JSON Schema that the answer must meet.'),
      compareFields: flag('Whether to compare with the reference.'),
      allowExtraFields: flag('Whether keys that the reference lacks are ignored.'),
    })
    .optional(),
  transcription: z
    .strictObject({
      profile: z
        .enum(['strict', 'standard', 'lenient'])
        .optional()
        .describe('What is done to both texts first.'),
    })
    .optional(),
  toolCalls: z
    .strictObject({
      ordered: flag('Whether the calls must come in the expected order.'),
      allowExtraCalls: flag('Whether calls beyond the expected ones are ignored.'),
      allowExtraArguments: flag('Whether arguments beyond the expected ones are ignored.'),
    })
    .optional(),
});

const dataset = z.strictObject({
  file: text.describe("A table, by its path from the suite's folder."),
  promptColumn: text.optional().describe('Default: "prompt".'),
  expectedColumn: text.optional().describe('Default: "expected".'),
  delimiter: text.optional().describe('Default: from the file.'),
  encoding: text.optional().describe('Default: from the file.'),
  sheet: text.optional().describe("A workbook's sheet. Default: the first."),
  headerRow: z.int().min(1).optional().describe('The row that names the columns. Default: from the file.'),
  firstRow: z
    .int()
    .min(1)
    .optional()
    .describe('The first row of entries. Default: the one below the header.'),
  lastRow: z.int().min(1).optional().describe('The last row of entries. Default: the last of the file.'),
});

const persona = z
  .strictObject({
    name: text.describe('What results call it.'),
    systemPrompt: text.optional().describe('The persona. Takes {column} placeholders.'),
    systemPromptFile: text.optional().describe("Instead of `systemPrompt`: a file, from the suite's folder."),
    defaultModel: model.optional().describe('Its model when the suite lists none.'),
  })
  .refine(
    (agent) => !(agent.systemPrompt && agent.systemPromptFile),
    'takes systemPrompt or systemPromptFile, not both',
  );

export const suiteFile = z
  .strictObject({
    $schema: z.string().optional(),
    name: text.describe('Names the evaluation. Runs under one name share a history.'),
    dataset: z.union([text, dataset]).describe("A table, by its path from the suite's folder."),
    models: z.array(model).optional().describe('Each is PROVIDER/MODEL. Every agent runs on every model.'),
    agents: z
      .array(z.union([text, persona]))
      .optional()
      .describe('Personas, or the names of agents on the server. None: the bare models are compared.'),
    template: text.optional().describe('The prompt, with {column} placeholders. Default: the prompt column.'),
    systemPrompt: text.optional().describe("For every row. Follows the agent's own."),
    scorers: z
      .array(z.union([scorerKind, scorer]))
      .min(1)
      .optional()
      .describe('The first gives a result its score and pass. Default: one judge.'),
    trials: z.int().min(1).optional().describe('Answers for each row from each candidate. Default: 1.'),
    budgetUsd: z.number().positive().optional().describe('The run pauses before it could spend more.'),
    segments: z.array(text).optional().describe('Columns for each of whose values scores are shown.'),
  })
  .meta({ title: 'Assay suite', description: 'What `assay run` evaluates.' });

export type SuiteFile = z.infer<typeof suiteFile>;
export type SuiteScorer = z.infer<typeof scorer>;
export type SuiteDataset = z.infer<typeof dataset>;
