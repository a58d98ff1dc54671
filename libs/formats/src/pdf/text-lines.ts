/** A run of text, as pdf.js gives it. */
export interface TextRun {
  str: string;
  dir: string;
  width: number;
  transform: number[];
}

/** Where something lies, as seen with its text upright. `top` grows down the page. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Piece extends Box {
  text: string;
}

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/gu;

export const heightOf = (box: Box): number => box.bottom - box.top;

export function isRightToLeft(text: string): boolean {
  return (text.match(RIGHT_TO_LEFT)?.length ?? 0) * 2 > (text.match(/\p{L}/gu)?.length ?? 0);
}

/** The direction in which a run advances, to the nearest quarter turn, and its place as seen from that side. */
export function placed({ str, dir, width, transform }: TextRun): Piece & { quarter: number } {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const size = Math.hypot(c, d);
  const quarter = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + (dir === 'ttb' ? 7 : 4)) % 4;
  const [cos, sin] = [Math.cos((quarter * Math.PI) / 2), Math.sin((quarter * Math.PI) / 2)];
  const left = x * cos + y * sin;
  const baseline = x * sin - y * cos;
  const length = dir === 'ttb' ? str.length * size : width;
  return {
    text: str,
    quarter,
    left,
    right: left + length,
    top: baseline - size * 0.8,
    bottom: baseline + size * 0.2,
  };
}

export function around(boxes: readonly Box[]): Box {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    right: Math.max(a.right, b.right),
    top: Math.min(a.top, b.top),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}

/** Splits a list wherever an item does not follow on from the one before. */
export function stretches<T>(items: readonly T[], follows: (before: T, item: T) => boolean): T[][] {
  const groups: T[][] = [];
  for (const item of items) {
    const group = groups.at(-1) ?? [];
    const before = group.at(-1);
    if (before !== undefined && follows(before, item)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

export function onOneLine(a: Box, b: Box): boolean {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(heightOf(a), heightOf(b)) / 2;
}

/** Pieces of one line, in the order in which they are read. Latin words and numbers within Arabic still run rightwards. */
function inOrder(pieces: readonly Piece[]): Piece[] {
  const rightwards = pieces.toSorted((a, b) => a.left - b.left);
  const leftwards = isRightToLeft(pieces.map(({ text }) => text).join(''));
  const goesLeft = ({ text }: Piece): boolean =>
    /[\p{L}\p{N}]/u.test(text) ? isRightToLeft(text) : leftwards;
  const runs = stretches(rightwards, (a, b) => goesLeft(a) === goesLeft(b) && b.left - a.right < heightOf(a));
  const turned = runs.map((run) => (run.some(goesLeft) ? run.toReversed() : run));
  return (leftwards ? turned.toReversed() : turned).flat();
}

/** A gap becomes a space, and a gap as wide as those between a table's cells a tab. */
export function joinLine(pieces: readonly Piece[]): Piece {
  const ordered = inOrder(pieces);
  const rightwards = pieces.toSorted((a, b) => a.left - b.left);
  const places = new Map(rightwards.map((piece, at) => [piece, at]));
  const texts = ordered.map((piece, at) => {
    const before = ordered[at - 1];
    if (!before) return piece.text;
    const gap = Math.max(piece.left - before.right, before.left - piece.right) / heightOf(piece);
    const neighbours = Math.abs((places.get(piece) ?? 0) - (places.get(before) ?? 0)) === 1;
    return (gap > 1.5 && neighbours ? '\t' : gap > 0.12 ? ' ' : '') + piece.text;
  });
  return { ...around(pieces), text: texts.join('') };
}
