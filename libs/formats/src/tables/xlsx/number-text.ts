import { format, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';

/** A number cell's text, from the number as the file writes it. */
export type NumberText = (stored: string) => string;

/** Built-in formats that each computer shows in its own way. */
const LOCAL_DATES = new Set([14, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58]);
const PLAIN = new Intl.NumberFormat('en-US', { useGrouping: false, maximumSignificantDigits: 15 });
const DAYS_FROM_1900_TO_1904 = 1462;

/** Excel stores 0.1 as 0.10000000000000001, and other programs store whole numbers of any length. */
export function plainNumber(stored: string): string {
  const value = Number(stored);
  if (/^-?\d+$/.test(stored) || !Number.isFinite(value)) return stored;
  return PLAIN.format(value);
}

/**
 * A number reads as the sheet shows it (0042, 1.10, 50%), unless that would round it. A date in a format that
 * depends on the computer reads as ISO 8601.
 */
export function numberText(id: number, custom: string | undefined, from1904: boolean): NumberText {
  const local = custom === undefined ? LOCAL_DATES.has(id) : /^\[\$-(F800|x-sysdate)\]/i.test(custom);
  const pattern = local ? 'yyyy-mm-dd' : (custom ?? getFormatFromId(id));
  if (!pattern || !isValidFormat(pattern)) return plainNumber;
  const { type, isDate, scale } = getFormatInfo(pattern);
  if (type === 'general' || type === 'text') return plainNumber;

  return (stored) => {
    const value = Number(stored);
    if (!Number.isFinite(value)) return stored;
    if (isDate) {
      const withTime = local && (id === 22 || value % 1 !== 0) ? `${pattern} hh:mm:ss` : pattern;
      return format(withTime, from1904 && type !== 'time' ? value + DAYS_FROM_1900_TO_1904 : value);
    }
    const shown = format(pattern, value).trim();
    const digits = /[\d.]+(e[+-]\d+)?/i.exec(shown.replaceAll(',', '').replace(/(?<=\d)[ ()-]+(?=\d)/g, ''));
    const whole = Number(digits?.[0]) === Number(Math.abs(value * scale).toPrecision(15));
    return whole && stored.replace(/^-/, '').search(/^\d{16,}$/) < 0 ? shown : plainNumber(stored);
  };
}
