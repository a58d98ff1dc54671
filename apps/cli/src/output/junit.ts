import { counted, score } from '#core/figures';
import type { Api } from '../api/client.ts';
import { nodesOf } from '../api/pages.ts';
import { type ResultFieldsFragment, ResultsDocument, type SummaryFieldsFragment } from '../generated/api.ts';
import type { Check } from '../runs/gate.ts';
import { nameOf, type Outcome } from '../runs/outcome.ts';
import { oneLine, printable, shortened } from './text.ts';

interface TestCase {
  name: string;
  seconds?: number;
  /** None for a pass. */
  problem?: { tag: 'failure' | 'error' | 'skipped'; message: string; details?: string };
}

/** CI systems refuse files of more than a few tens of megabytes. */
const MOST_CASES = 10_000;
const MOST_CHARACTERS = 1000;

const escapeXml = (text: string): string =>
  printable(text).replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function element(tag: string, attributes: Record<string, string | number>, content = ''): string {
  const listed = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${escapeXml(oneLine(String(value)))}"`,
  );
  return `<${tag}${listed.join('')}>${content}</${tag}>\n`;
}

function tally(cases: TestCase[]): Record<string, number> {
  const count = (tag: string): number => cases.filter(({ problem }) => problem?.tag === tag).length;
  return {
    tests: cases.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: count('skipped'),
  };
}

function suiteXml(classname: string, cases: TestCase[]): string {
  const children = cases.map(({ name, seconds = 0, problem }) => {
    const inner =
      problem && element(problem.tag, { message: problem.message }, escapeXml(problem.details ?? ''));
    return element('testcase', { classname, name, time: seconds }, inner);
  });
  return element('testsuite', { name: classname, ...tally(cases) }, `\n${children.join('')}`);
}

function caseOfCheck({ name, verdict, reason }: Check): TestCase {
  const tag = verdict === 'error' ? 'error' : 'failure';
  return verdict === 'pass' ? { name } : { name, problem: { tag, message: reason } };
}

function caseOfResult(result: ResultFieldsFragment): TestCase {
  const { entry, trial, status, prompt, passed, error } = result;
  const name = `Row ${entry.position}${trial > 1 ? `, trial ${trial}` : ''}: ${shortened(entry.prompt ?? prompt, 80)}`;
  const seconds = (result.latencyMs ?? 0) / 1000;
  if (passed) return { name, seconds };
  const sections = {
    Prompt: prompt,
    Expected: entry.expected,
    Answer: result.answer,
    Reason: error ?? result.scores[0]?.reason,
  };
  const details = Object.entries(sections)
    .flatMap(([title, text]) => (text ? `${title}: ${shortened(text, MOST_CHARACTERS)}` : []))
    .join('\n\n');
  if (status === 'ANSWERED') return { name, seconds, problem: { tag: 'skipped', message: 'Not scored yet' } };
  const message = shortened(error ?? `Scored ${score(result.score)}`, 200);
  return { name, seconds, problem: { tag: passed === false ? 'failure' : 'error', message, details } };
}

async function casesOf(
  api: Api,
  id: string,
  { candidate, total }: SummaryFieldsFragment,
  room: number,
): Promise<TestCase[]> {
  const cases: TestCase[] = [];
  const results = nodesOf(
    async (after) => (await api.ask(ResultsDocument, { id, candidateId: candidate.id, after })).run?.results,
  );
  for await (const result of results) {
    if (cases.push(caseOfResult(result)) === room) break;
  }
  if (cases.length === total) return cases;
  const message = cases.length === room ? 'Too many to list. `assay export` gives them all.' : 'Not run';
  return [
    ...cases,
    { name: counted(total - cases.length, 'more result'), problem: { tag: 'skipped', message } },
  ];
}

/** A suite for the gate's checks, then one for each candidate with a case for each result. */
export async function junitOf(api: Api, { run }: Outcome, checks: Check[]): Promise<string> {
  const suites = checks.length > 0 ? [{ name: 'Gate', cases: checks.map(caseOfCheck) }] : [];
  const room = Math.floor(MOST_CASES / run.summaries.length);
  for (const summary of run.summaries) {
    suites.push({ name: summary.candidate.label, cases: await casesOf(api, run.id, summary, room) });
  }
  const totals = { name: nameOf(run), ...tally(suites.flatMap(({ cases }) => cases)) };
  const body = suites.map(({ name, cases }) => suiteXml(name, cases)).join('');
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, `\n${body}`)}`;
}
