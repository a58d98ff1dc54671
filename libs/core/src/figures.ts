// Figures as people read them, the same in the report and at a terminal.
import { formatCount } from './limits.ts';
import type { Interval } from './statistics/intervals.ts';

const UNKNOWN = '–';

/** One failure in thousands must not round to a perfect score, nor one pass to none. */
const unrounded = (share: number): number =>
  share > 0 && share < 1 ? Math.min(0.999, Math.max(0.001, share)) : share;

export const whole = (value: number): string => formatCount(Math.round(value));

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${whole(value)} ${value === 1 ? one : many}`;

export const score = (value: number | null): string =>
  value === null ? UNKNOWN : unrounded(value).toFixed(3);

export function signed(value: number | null): string {
  if (value === null) return UNKNOWN;
  const size = Math.abs(value).toFixed(3);
  return Number(size) === 0 ? size : `${value < 0 ? '-' : '+'}${size}`;
}

export const percent = (share: number | null): string =>
  share === null ? UNKNOWN : `${Number((unrounded(share) * 100).toFixed(1))}%`;

export function between(interval: Interval | null, show: (value: number) => string = score): string {
  return interval ? `${show(interval.low)} to ${show(interval.high)}` : UNKNOWN;
}

export function dollars(value: number | null): string {
  if (value === null) return UNKNOWN;
  const digits = value > 0 && value < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return value.toLocaleString('en-US', { style: 'currency', currency: 'USD', ...digits });
}

export function duration(milliseconds: number | null): string {
  if (milliseconds === null) return UNKNOWN;
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 9950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const moment = (date: Date): string => `${date.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
