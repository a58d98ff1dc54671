import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { Refusal } from '../exit.ts';
import { requireFile } from '../files.ts';
import type { ScorerInput } from '../generated/api.ts';
import type { RunOptions, SourceOptions } from '../program/options.ts';
import { scorersWith } from './scorers.ts';
import type { SuiteDataset } from './suite-file.ts';

export interface Persona {
  name: string;
  systemPrompt: string | null;
  defaultModel: string | null;
}

export interface Settings {
  models?: string[];
  promptTemplate?: string;
  systemPrompt?: string;
  trials?: number;
  scorers?: ScorerInput[];
}

/** What to run, from a suite file, from options, or from both. */
export interface Suite {
  name: string;
  /** None for an evaluation that is already on the server. */
  dataset?: SuiteDataset;
  /** A string names an agent on the server. */
  agents: (Persona | string)[];
  settings: Settings;
  budgetUsd?: number;
  segments?: string[];
}

export function datasetWith(options: SourceOptions, own: SuiteDataset): SuiteDataset {
  requireFile(own.file);
  return {
    file: own.file,
    promptColumn: options.promptColumn ?? own.promptColumn,
    expectedColumn: options.expectedColumn ?? own.expectedColumn,
    delimiter: options.delimiter ?? own.delimiter,
    encoding: options.encoding ?? own.encoding,
    sheet: options.sheet ?? own.sheet,
    headerRow: options.headerRow ?? own.headerRow,
    firstRow: options.firstRow ?? own.firstRow,
    lastRow: options.lastRow ?? own.lastRow,
  };
}

async function suiteAt(target: string, options: RunOptions): Promise<Suite> {
  if (/\.ya?ml$/i.test(target)) return (await import('./read-suite.ts')).readSuite(target);
  const bare = { agents: [], settings: {} };
  if (existsSync(target) || /^\.[a-z]+$/i.test(extname(target))) {
    return { ...bare, name: basename(target), dataset: { file: target } };
  }
  const { name, judge, criteria, scale, scorer } = options;
  if (name !== undefined) throw new Refusal(`There is no file ${target}.`);
  if ((judge ?? criteria ?? scale) !== undefined && !scorer) {
    throw new Refusal(
      "To change a stored evaluation's judge for one run, list its scorers too, as in `--scorer judge`.",
    );
  }
  return { ...bare, name: target };
}

/** The suite that `assay run` is given. An option replaces what a file says. */
export async function suiteOf(target: string, options: RunOptions): Promise<Suite> {
  const { name, dataset, agents, settings, budgetUsd, segments } = await suiteAt(target, options);
  const ownAgent = (wanted: string): Persona | string =>
    agents.find((agent) => typeof agent !== 'string' && agent.name === wanted) ?? wanted;
  return {
    name: options.name?.trim() ?? name,
    dataset: dataset && datasetWith(options, dataset),
    agents: options.agent ? [...new Set(options.agent)].map(ownAgent) : agents,
    settings: {
      models: options.model ?? settings.models,
      promptTemplate: options.template ?? settings.promptTemplate,
      systemPrompt: options.system ?? settings.systemPrompt,
      trials: options.trials ?? settings.trials,
      scorers: scorersWith(options, settings.scorers),
    },
    budgetUsd: options.budget === false ? undefined : (options.budget ?? budgetUsd),
    segments: options.segment ?? segments,
  };
}
