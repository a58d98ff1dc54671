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

export const sideBySide = (a: Box, b: Box): boolean => a.right <= b.left || b.right <= a.left;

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

/** Neighbours, in the order of reading. A gap becomes a space, and one as wide as between a table's cells a tab. */
function joined(pieces: readonly Piece[]): Piece {
  const texts = pieces.map((piece, at) => {
    const before = pieces[at - 1] ?? piece;
    const gap = Math.max(piece.left - before.right, before.left - piece.right) / heightOf(piece);
    return (at === 0 || gap < 0.12 ? '' : gap > 1.5 ? '\t' : ' ') + piece.text;
  });
  return { ...around(pieces), text: texts.join('') };
}

/** Latin words and numbers within Arabic still run rightwards, and so does the punctuation between them. */
export function joinLine(pieces: readonly Piece[]): Piece {
  const rightwards = pieces.toSorted((a, b) => a.left - b.left);
  const leftwards = isRightToLeft(pieces.map(({ text }) => text).join(''));
  const own = rightwards.map(({ text }) => (/[\p{L}\p{N}]/u.test(text) ? isRightToLeft(text) : null));
  const directed = rightwards.map((piece, at) => ({
    ...piece,
    goesLeft: own[at] ?? (own[at - 1] === own[at + 1] ? own[at - 1] : null) ?? leftwards,
  }));
  const runs = stretches(directed, (a, b) => a.goesLeft === b.goesLeft && b.left - a.right < heightOf(a)).map(
    (run) => joined(run[0]?.goesLeft ? run.toReversed() : run),
  );
  return joined(leftwards ? runs.toReversed() : runs);
}
