import { dirname, isAbsolute, join } from 'node:path';
import { distance, closest } from 'fastest-levenshtein';
import { parse } from 'yaml';
import type { z } from 'zod';
import { messageOf, quoted } from '#core/errors';
import { Refusal } from '../exit.ts';
import { readText } from '../files.ts';
import { scorerInputOf } from './scorers.ts';
import { type SuiteFile, suiteFile } from './suite-file.ts';
import type { Suite } from './suite.ts';

const QUOTE_ADVICE = 'Put text that holds ": " or begins with "{" in quotes.';

function problemsIn(issue: z.core.$ZodIssue, above: PropertyKey[] = []): string[] {
  const path = [...above, ...issue.path];
  const place = path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1);
  if (issue.input === undefined) return [`${place} is missing.`];
  if (issue.code === 'invalid_union') {
    // Each union here is a short form and a long one. The one that the author meant is of the value's type.
    const meant = issue.errors[typeof issue.input === 'object' ? 1 : 0] ?? [];
    return meant.flatMap((inner) => problemsIn(inner, path));
  }
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => {
      const near = closest(key, Object.keys(suiteFile.shape));
      const isNear = path.length === 0 && (distance(key, near) <= 2 || near.startsWith(key));
      return `${place || 'a suite'} has no setting ${quoted(key)}.${isNear ? ` Did you mean ${quoted(near)}?` : ''}`;
    });
  }
  if (issue.code !== 'invalid_type') return [`${place}: ${issue.message}.`];
  if (!place) return ['it must be a mapping that has `name` and `dataset`.'];
  return [`${place}: ${issue.message}.${issue.expected === 'string' ? ` ${QUOTE_ADVICE}` : ''}`];
}

function parseSuite(file: string): SuiteFile {
  const text = readText(file);
  let content: unknown;
  try {
    content = parse(text, { logLevel: 'error', merge: true });
  } catch (error) {
    throw new Refusal(`${file} is not valid YAML. ${messageOf(error).trimEnd()}\n${QUOTE_ADVICE}`);
  }
  const parsed = suiteFile.safeParse(content, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.flatMap((issue) => problemsIn(issue));
  throw new Refusal(`${file} is not a valid suite:\n${problems.map((problem) => `  ${problem}`).join('\n')}`);
}

export function readSuite(file: string): Suite {
  const { name, dataset, agents = [], scorers, ...rest } = parseSuite(file);
  const beside = (path: string): string => (isAbsolute(path) ? path : join(dirname(file), path));
  const source = typeof dataset === 'string' ? { file: dataset } : dataset;
  const names = agents.map((agent) => (typeof agent === 'string' ? agent : agent.name.trim()));
  const repeated = names.find((agent, at) => names.indexOf(agent) < at);
  if (repeated) throw new Refusal(`${file} has two agents called ${quoted(repeated)}. Rename one.`);
  return {
    name: name.trim(),
    dataset: { ...source, file: beside(source.file) },
    agents: agents.map((agent) => {
      if (typeof agent === 'string') return agent;
      const { systemPrompt = null, systemPromptFile, defaultModel = null } = agent;
      // A checkout on Windows must give the same persona as any other.
      const fromFile = systemPromptFile && readText(beside(systemPromptFile)).replaceAll('\r\n', '\n').trim();
      return { name: agent.name.trim(), systemPrompt: fromFile ?? systemPrompt, defaultModel };
    }),
    settings: {
      models: rest.models,
      promptTemplate: rest.template,
      systemPrompt: rest.systemPrompt,
      trials: rest.trials,
      scorers: scorers?.map((scorer) =>
        scorerInputOf(typeof scorer === 'string' ? { kind: scorer } : scorer),
      ),
    },
    budgetUsd: rest.budgetUsd,
    segments: rest.segments,
  };
}
