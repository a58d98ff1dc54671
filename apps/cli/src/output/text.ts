// Figures as people read them, and other people's text made harmless.

export interface Interval {
  low: number;
  high: number;
}

const UNKNOWN = '–';

/** Controls, half surrogates, non-characters and the marks that reorder text. A terminal or XML would act on them. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\p{Cs}\p{Noncharacter_Code_Point}\u202a-\u202e\u2066-\u2069]/gu;

/** The text with each such character spelled out. Line breaks and tabs stay. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNPRINTABLE, (character) => `\\u${character.codePointAt(0)?.toString(16).padStart(4, '0')}`);
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…` : text;
}

export function oneLine(text: string, length = Infinity): string {
  return printable(shortened(text, length))
    .replace(/[\n\u2028\u2029]/g, ' ↵ ')
    .replaceAll('\t', ' ');
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en-US');

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${whole(value)} ${value === 1 ? one : many}`;

export const score = (value: number | null): string => value?.toFixed(3) ?? UNKNOWN;

export const signed = (value: number | null): string =>
  (value !== null && value > 0 ? '+' : '') + score(value);

/** Only all is 100%, and only none is 0%. */
export function percent(value: number | null): string {
  if (value === null) return UNKNOWN;
  const shown = value > 0 && value < 1 ? Math.min(Math.max(value, 0.001), 0.999) : value;
  return `${Number((shown * 100).toFixed(1))}%`;
}

export function between(interval: Interval | null, show: (value: number) => string): string {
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
