export interface FinalNumber {
  /** As it was written. */
  text: string;
  value: number;
  /** Its digits, where it is a whole number: doubles cannot tell long ones apart. */
  whole: string | null;
  /** Its value with the word that follows it, as in `1.5 million`. Null where there is none. */
  magnified: number | null;
}

const GROUPED = [
  String.raw`[1-9]\d{0,2}(?:,\d{3}){1,20}(?!,?\d)(?:\.\d+)?`,
  String.raw`[1-9]\d?(?:,\d\d){1,20},\d{3}(?!\d)(?:\.\d+)?`,
  String.raw`[1-9]\d{0,2}(?:[ '’\u00a0\u2009\u202f]\d{3}){1,20}(?!\d)(?:[.,]\d+)?`,
  String.raw`[1-9]\d{0,2}(?:(?:\.\d{3}){2,20}(?!\.?\d)(?:,\d+)?|\.\d{3},\d+)`,
].join('|');

/** `1,5` has a decimal comma, but `1,2,3` is a list. */
const PLAIN = String.raw`(?<!\d,)\d+,\d+(?!,?\d)|\d+(?:\.\d+)?|(?<![\p{L}\p{N}.)])\.\d+`;

/** A dash is a minus sign unless it follows an operand, as in `16-3` or `COVID-19`. */
const SIGN = String.raw`(?<![\p{sc=Latin}\p{N})%-])[-−–]\\?\p{Sc}?`;

const NUMBER = new RegExp(
  String.raw`(?<sign>${SIGN})?(?<!\d|\^\{?-?)(?:(?<!\d/)(?:(?<units>\d{1,15}) )?(?<over>\d{1,15}) ?/ ?(?<under>[1-9]\d{0,15})(?![/.,]?\d)` +
    String.raw`|(?:(?<grouped>${GROUPED})|(?<plain>${PLAIN}))(?:[eE](?<power>[-+]?\d{1,3})(?!\d))?)`,
  'gu',
);

/** The last `\boxed{…}`, or a line of `####` and a number, marks the answer whatever follows it. */
const MARKED = /\\boxed\{((?:[^{}]|\{[^{}]{0,200}\}){1,200})\}|^####[ \t]*(-?\$?\d(?:[\d,.]*\d)?)[ \t]*$/gm;

const POWERS: Record<string, number> = { thousand: 3, million: 6, billion: 9, trillion: 12 };
const MAGNITUDE = new RegExp(String.raw`^[\s*]{0,3}(?:\\text\{ ?)?(${Object.keys(POWERS).join('|')})`, 'i');

/** The zeros of Arabic, Persian, Devanagari, Bengali, Telugu and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xc66, 0xe50];

function asciiDigit(digit: string): string {
  const values = ZEROS.map((zero) => digit.charCodeAt(0) - zero);
  return String(values.find((value) => value >= 0 && value <= 9) ?? digit);
}

function inAscii(text: string): string {
  return text
    .replaceAll(/[！-～]/g, (wide) => wide.normalize('NFKC').replace(',', '，'))
    .replaceAll(/(?<=\d) ?(?=[¼-¾⅐-⅞])/g, ' ')
    .replaceAll(/[¼-¾⅐-⅞]/g, (fraction) => fraction.normalize('NFKC').replace('⁄', '/'))
    .replaceAll(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replaceAll('٫', '.')
    .replaceAll('٬', ',')
    .replaceAll(/(?<=10)[⁻⁰¹²³⁴-⁹]{1,4}/g, (power) => `^${power.normalize('NFKC').replace('−', '-')}`);
}

function withoutLatex(text: string): string {
  return text
    .replaceAll(/\{,\}|,\\!/g, ',')
    .replaceAll('\\,', ' ')
    .replaceAll(/(?<=\d)(?=\\[dt]?frac)/g, ' ')
    .replaceAll(/\\[dt]?frac\{(-?\d+)\}\{(\d+)\}/g, '$1/$2')
    .replaceAll(/(?<=\d) ?(?:×|x|\*|\\times|\\cdot) ?10\^\{?(-?\d{1,3})\}?/g, 'e$1');
}

function withoutSeparators(grouped: string): string {
  const separator = /\D/.exec(grouped)?.[0] ?? '';
  return grouped.replaceAll(separator, '');
}

function read({ 0: text, groups = {} }: RegExpExecArray): Omit<FinalNumber, 'magnified'> {
  const { sign, units = '0', over, under, grouped, plain = '', power } = groups;
  if (over !== undefined) {
    return { text, value: (sign ? -1 : 1) * (Number(units) + Number(over) / Number(under)), whole: null };
  }
  const digits = (grouped === undefined ? plain : withoutSeparators(grouped)).replace(',', '.');
  const whole = power === undefined ? /^0*([1-9]\d*|0)(?:\.0+)?$/.exec(digits)?.[1] : undefined;
  return { text, value: Number(`${sign ? '-' : ''}${digits}e${power ?? 0}`), whole: whole ?? null };
}

function lastNumber(text: string): FinalNumber | null {
  let last: RegExpExecArray | undefined;
  let lastFree: RegExpExecArray | undefined;
  for (const match of text.matchAll(NUMBER)) {
    last = match;
    // The digit of `m2` or `CO2` is part of a word.
    if (!/[a-z]/i.test(text[match.index - 1] ?? '')) lastFree = match;
  }
  const match = lastFree ?? last;
  if (!match) return null;
  const number = read(match);
  const word = MAGNITUDE.exec(text.slice(match.index + match[0].length))?.[1] ?? '';
  const power = POWERS[word.toLowerCase()];
  if (!power) return { ...number, magnified: null };
  const magnified = Number((number.value * 10 ** power).toPrecision(15));
  return { ...number, text: `${number.text} ${word}`, magnified };
}

/** The number that a text ends on. */
export function finalNumber(text: string): FinalNumber | null {
  const plain = withoutLatex(inAscii(text));
  const marked = [...plain.matchAll(MARKED)].at(-1);
  return lastNumber(marked?.[1] ?? marked?.[2] ?? '') ?? lastNumber(plain);
}
