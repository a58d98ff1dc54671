import { formatCount } from '#core/limits';
import type { Interval } from '#core/statistics/intervals';

const NONE = '–';

/** One failure in thousands must not round to a perfect score, nor one pass to none. */
const unrounded = (share: number): number =>
  share > 0 && share < 1 ? Math.min(0.999, Math.max(0.001, share)) : share;

export const score = (value: number | null): string => (value === null ? NONE : unrounded(value).toFixed(3));

export function signed(value: number | null): string {
  if (value === null) return NONE;
  const size = Math.abs(value).toFixed(3);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

export const percent = (share: number | null): string =>
  share === null ? NONE : `${(unrounded(share) * 100).toFixed(1)}%`;

export function range(interval: Interval | null, show: (value: number) => string = score): string {
  return interval ? `${show(interval.low)} to ${show(interval.high)}` : '';
}

export function money(usd: number | null): string {
  if (usd === null) return NONE;
  return `$${usd.toLocaleString('en-US', usd > 0 && usd < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;
}

export function duration(ms: number | null): string {
  if (ms === null) return NONE;
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export const pValue = (p: number | null): string => (p !== null && p < 0.001 ? '< 0.001' : score(p));

export const count = (n: number, one: string, many = `${one}s`): string =>
  `${formatCount(n)} ${n === 1 ? one : many}`;

export const moment = (date: Date): string => `${date.toISOString().slice(0, 16).replace('T', ' ')} UTC`;

export function meanOf(values: readonly (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? known.reduce((sum, value) => sum + value) / known.length : null;
}
