import { withColumnsGathered } from './columns.ts';
import { plainLetters, withAccentsJoined } from './plain-letters.ts';
import {
  around,
  type Box,
  heightOf,
  isRightToLeft,
  joinLine,
  onOneLine,
  type Piece,
  placed,
  sideBySide,
  stretches,
  type TextRun,
} from './text-lines.ts';

interface Block extends Box {
  lines: Piece[][];
}

/** Ordering compares every pair of blocks. A page with more is a chart or a map. */
const MOST_BLOCKS = 2000;

function continuesBlock(above: Box, below: Box, page: readonly Box[]): boolean {
  const gap = below.top - above.bottom;
  if (below.top <= above.top || gap > 2 * heightOf(above) || sideBySide(above, below)) return false;
  const between = (box: Box): boolean =>
    box.top >= above.bottom && box.bottom <= below.top && !sideBySide(box, above);
  return gap < heightOf(above) / 2 || !page.some(between);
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
  const drawnLines = stretches(withColumnsGathered(pieces), onOneLine);
  const blocks = stretches(drawnLines, (a, b) =>
    continuesBlock(around(a), around(b), drawnLines.length > MOST_BLOCKS ? [] : pieces),
  ).map((lines) => ({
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

/** Bold and shadows are sometimes made by drawing the same text twice, a hair apart. */
function overprints(before: Piece | undefined, piece: Piece): boolean {
  if (before?.text !== piece.text) return false;
  return (
    Math.abs(piece.left - before.left) < Math.min(heightOf(piece) * 0.15, (piece.right - piece.left) / 2) &&
    Math.abs(piece.top - before.top) < heightOf(piece) * 0.15
  );
}

/**
 * A page's text as a person reads it. Geometry alone cannot tell two columns from a table, but the order of drawing
 * mostly can: so lines that were drawn one under another stay together as a block, and only the blocks are put in order.
 * `filledIn` is text that lies over the page, as in a form's fields. Each follows its label.
 */
export function readingOrder(runs: readonly TextRun[], filledIn: readonly TextRun[] = []): string {
  const drawn = runs.filter(({ str }) => str.trim() !== '').map(placed);
  const pieces = withAccentsJoined(drawn.filter((piece, at) => !overprints(drawn[at - 1], piece)));
  for (const value of filledIn.map(placed)) {
    const label = pieces.findLastIndex((piece) => onOneLine(piece, value));
    pieces.splice(label < 0 ? pieces.length : label + 1, 0, value);
  }
  const directions = [...Map.groupBy(pieces, ({ quarter }) => quarter).values()].map(read);
  return plainLetters(directions.toSorted((a, b) => b.length - a.length).join('\n\n'));
}
