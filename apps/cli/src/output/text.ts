// Other people's text, made harmless.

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
