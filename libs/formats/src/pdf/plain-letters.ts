import { heightOf, isRightToLeft, onOneLine, type Piece } from './text-lines.ts';

const COMBINING: Record<string, string | undefined> = {
  '´': '\u0301',
  '`': '\u0300',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¸': '\u0327',
};

/** TeX's older fonts draw an accent, then step back and draw its letter. One that stands beside a letter is left alone. */
export function withAccentsJoined<T extends Piece>(drawn: readonly T[]): T[] {
  const pieces: T[] = [];
  for (const piece of drawn) {
    const before = pieces.at(-1);
    const mark = COMBINING[before?.text.at(-1) ?? ''];
    const isUnder = (accented: T): boolean =>
      onOneLine(accented, piece) &&
      piece.right > accented.left &&
      piece.left > accented.right - heightOf(piece) &&
      piece.left < accented.right - heightOf(piece) * 0.15;
    if (before && mark && /^\p{L}/u.test(piece.text) && isUnder(before)) {
      const accented = piece.text.replace(/^./u, (letter) => letter.replace('ı', 'i') + mark);
      pieces.splice(-1, 1, {
        ...piece,
        left: Math.min(before.left, piece.left),
        text: before.text.slice(0, -1) + accented,
      });
    } else pieces.push(piece);
  }
  return pieces;
}

/** Ligatures, Arabic letters in their joined shapes, and radicals that share a glyph with an ideograph. */
const GLYPH_FORM = /[\u2F00-\u2FD5\uFB00-\uFDFF\uFE70-\uFEFC]/g;

/** Right-to-left text draws each bracket with the other's glyph, which some producers then record. */
function unmirrored(line: string): string {
  if (!/^(\)\()+$/.test(line.replace(/[^()]/g, '')) || !isRightToLeft(line)) return line;
  return line.replace(/[()]/g, (bracket) => (bracket === '(' ? ')' : '('));
}

/** Turns the shapes that a PDF records into the letters that someone would type. */
export function plainLetters(text: string): string {
  return text
    .replace(GLYPH_FORM, (form) => form.normalize('NFKC'))
    .replace(/.+/g, unmirrored)
    .normalize('NFC');
}
