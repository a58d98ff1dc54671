import { isRightToLeft } from './text-lines.ts';

/** TeX's older fonts draw an accent as a character of its own, before its letter. */
const LOOSE_ACCENT = /([´¨ˆ˜]|(?<=\p{L})`)[aeiouı]|˜n|¸c/giu;
const COMBINING: Record<string, string> = {
  '´': '\u0301',
  '`': '\u0300',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¸': '\u0327',
};

/** Ligatures, Arabic letters in their joined shapes, and radicals that share a glyph with an ideograph. */
const GLYPH_FORM = /[\u2F00-\u2FD5\uFB00-\uFDFF\uFE70-\uFEFC]/g;

/** Right-to-left text draws each bracket with the other's glyph, which some producers then record. */
function unmirrored(line: string): string {
  if (!/^[^(]*\)[^)]*\(/.test(line) || !isRightToLeft(line)) return line;
  return line.replace(/[()]/g, (bracket) => (bracket === '(' ? ')' : '('));
}

/** Turns the shapes that a PDF records into the letters that someone would type. */
export function plainLetters(text: string): string {
  return text
    .replace(LOOSE_ACCENT, ([accent = '', letter = '']) => letter.replace('ı', 'i') + COMBINING[accent])
    .replace(GLYPH_FORM, (form) => form.normalize('NFKC'))
    .replace(/.+/g, unmirrored)
    .normalize('NFC');
}
