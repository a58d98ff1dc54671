import {
  around,
  type Box,
  heightOf,
  isRightToLeft,
  joinLine,
  onOneLine,
  type Piece,
  placed,
  stretches,
  type TextRun,
} from './text-lines.ts';

interface Block extends Box {
  lines: Piece[][];
}

/** Ordering compares every pair of blocks. A page with more is a chart or a map. */
const MOST_BLOCKS = 2000;

/** TeX's older fonts draw an accent as a character of its own, before its letter. */
const LOOSE_ACCENT = /([´¨ˆ˜]|(?<=\p{L})`)([aeiouı])|(˜)(n)|(¸)(c)/giu;
const COMBINING: Record<string, string> = {
  '´': '\u0301',
  '`': '\u0300',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¸': '\u0327',
};

/** Fonts share glyphs between ideographs and these radicals, and producers often record the radical. */
const RADICAL = /[\u2F00-\u2FD5]/g;

const sideBySide = (a: Box, b: Box): boolean => a.right <= b.left || b.right <= a.left;

function continuesBlock(before: Piece[], line: Piece[]): boolean {
  const [above, below] = [around(before), around(line)];
  return below.top > above.top && below.top - above.bottom < 2 * heightOf(above) && !sideBySide(above, below);
}

/** Keeps the order of drawing, except that a block waits for those above it, and for those level with it that are read first. */
function orderBlocks(blocks: Block[], leftwards: boolean): Block[] {
  if (blocks.length > MOST_BLOCKS) return blocks;
  const comesFirst = (a: Block, b: Block): boolean =>
    sideBySide(a, b)
      ? onOneLine(a, b) && a.left < b.left !== leftwards
      : a.top < b.top && a.bottom < b.bottom;
  const seen = new Set<Block>();
  const ordered: Block[] = [];
  const visit = (block: Block): void => {
    seen.add(block);
    for (const other of blocks) if (!seen.has(other) && comesFirst(other, block)) visit(other);
    ordered.push(block);
  };
  for (const block of blocks) if (!seen.has(block)) visit(block);
  return ordered;
}

function read(pieces: Piece[]): string {
  const blocks = stretches(stretches(pieces, onOneLine), continuesBlock).map((lines) => ({
    ...around(lines.flat()),
    lines,
  }));
  const ordered = orderBlocks(blocks, isRightToLeft(pieces.map(({ text }) => text).join('')));
  const lines = stretches(
    ordered.flatMap((block) => block.lines.flat()),
    onOneLine,
  ).map(joinLine);
  const paragraphs = stretches(lines, (a, b) => b.top > a.top && b.top - a.bottom < 0.9 * heightOf(a));
  return paragraphs.map((paragraph) => paragraph.map(({ text }) => text).join('\n')).join('\n\n');
}

/**
 * A page's text as a person reads it. Geometry alone cannot tell two columns from a table, but the order of drawing
 * can: so lines that were drawn one under another stay together as a block, and only the blocks are put in order.
 */
export function readingOrder(runs: readonly TextRun[]): string {
  const pieces = runs.filter(({ str }) => str.trim() !== '').map(placed);
  return [...Map.groupBy(pieces, ({ quarter }) => quarter).values()]
    .map(read)
    .toSorted((a, b) => b.length - a.length)
    .join('\n\n')
    .replace(LOOSE_ACCENT, ([accent = '', letter = '']) => letter.replace('ı', 'i') + COMBINING[accent])
    .replace(RADICAL, (radical) => radical.normalize('NFKC'))
    .normalize('NFC');
}
