// Parsers of option values. They load with `--help`, so they import nothing heavy.
import { InvalidArgumentError } from 'commander';

export interface Range {
  from: number;
  to: number;
}

export interface ProviderAddress {
  name: string;
  url: string;
}

export interface CandidatePair {
  baseline: string;
  run: string;
}

function numberWhere(accepts: (value: number) => boolean, advice: string): (text: string) => number {
  return (text) => {
    if (text.trim() === '' || !accepts(Number(text))) throw new InvalidArgumentError(advice);
    return Number(text);
  };
}

export const count = numberWhere(
  (value) => Number.isInteger(value) && value >= 1 && value < 2 ** 31,
  'Give a whole number from 1.',
);
export const share = numberWhere(
  (value) => value >= 0 && value <= 1,
  'Give a share from 0 to 1, such as 0.9.',
);
export const dollars = numberWhere(
  (value) => Number.isFinite(value) && value > 0,
  'Give US dollars above 0, such as 2.50.',
);

export function range(text: string): Range {
  const [, from, to = from] = /^(\d{1,9})(?:-(\d{1,9}))?$/.exec(text) ?? [];
  if (from === undefined || Number(to) < Number(from)) {
    throw new InvalidArgumentError('Give FROM-TO with the lower number first, such as 1-5.');
  }
  return { from: Number(from), to: Number(to) };
}

export function providerAddress(text: string): ProviderAddress {
  const [, name, url] = /^([\w.-]+)=(https?:\/\/.+)$/.exec(text) ?? [];
  if (!name || !url || !URL.canParse(url)) {
    throw new InvalidArgumentError('Give NAME=URL, such as ollama=http://localhost:11434/v1.');
  }
  return { name, url };
}

export function candidatePair(text: string): CandidatePair {
  const [, baseline, run] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!baseline || !run)
    throw new InvalidArgumentError('Give OLD=NEW: a label in the baseline, and one in this run.');
  return { baseline, run };
}

/** For an option that can be given several times. */
export function repeated<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
