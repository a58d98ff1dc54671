import { around, type Box, heightOf, onOneLine, type Piece, sideBySide, stretches } from './text-lines.ts';

/** What a line holds within one column. */
interface Segment extends Box {
  pieces: Piece[];
  text: string;
  /** Its place in the order of drawing. */
  drawn: number;
}

const FEWEST_LINES = 3;

/** A page with more is a chart or a large table. */
const MOST_SEGMENTS = 1000;

const most = <T>(items: readonly T[], holds: (item: T, at: number) => boolean): boolean =>
  items.filter(holds).length > items.length / 2;

function segmentsOf(pieces: readonly Piece[]): Segment[] {
  const adjoins = (a: Piece, b: Piece): boolean =>
    onOneLine(a, b) && Math.max(b.left - a.right, a.left - b.right) < heightOf(a) * 0.9;
  return stretches(pieces, adjoins).map((group, drawn) => ({
    ...around(group),
    pieces: group,
    text: group.map(({ text }) => text).join(' '),
    drawn,
  }));
}

/** Segments that stand one under another. One that reaches under two stacks ends them. */
function stacksOf(segments: readonly Segment[]): Segment[][] {
  const stacks: Segment[][] = [];
  let open: { stack: Segment[]; last: Segment }[] = [];
  for (const segment of segments.toSorted((a, b) => a.top - b.top)) {
    open = open.filter(({ last }) => segment.top - last.bottom < 3 * heightOf(last));
    const [only, other] = open.filter(({ last }) => !sideBySide(last, segment));
    const stack = only && !other ? only.stack : [];
    if (stack.push(segment) === 1) stacks.push(stack);
    open = [...open.filter(({ last }) => sideBySide(last, segment)), { stack, last: segment }];
  }
  return stacks;
}

/** Long, full lines whose sentences run on from one to the next, as a table's cells do not. */
function isRunningText(stack: readonly Segment[]): boolean {
  const widths = stack.map(({ left, right }) => right - left).toSorted((a, b) => a - b);
  const full = widths[Math.floor((widths.length - 1) * 0.8)] ?? 0;
  const runsOn = ({ text }: Segment, at: number): boolean =>
    /^[\p{Ll}\p{Lo}]/u.test(text) && /[\p{L},，、-]\s*$/u.test(stack[at - 1]?.text ?? '');
  return (
    stack.length >= FEWEST_LINES &&
    most(stack, (line) => line.right - line.left > Math.max(full * 0.7, 9 * heightOf(line))) &&
    stack.filter(runsOn).length >= stack.length / 3 &&
    stack.some(({ text }) => /\p{L}([.!?,](\s|$)|[。，])/u.test(text))
  );
}

/** Puts columns of running text that were drawn line by line, across the page, as if drawn one after the other. */
export function withColumnsGathered(pieces: Piece[]): Piece[] {
  const segments = segmentsOf(pieces);
  if (segments.length > MOST_SEGMENTS) return pieces;
  const columns = stacksOf(segments).filter(
    (stack) => most(stack, ({ drawn }, at) => stack[at + 1]?.drawn !== drawn + 1) && isRunningText(stack),
  );
  const isLevel = (a: Segment[], b: Segment[]): boolean => a !== b && onOneLine(around(a), around(b));
  const places = new Map<Segment, number>();
  for (const column of columns.filter((one) => columns.some((other) => isLevel(one, other)))) {
    const first = Math.min(...column.map(({ drawn }) => drawn));
    for (const [at, segment] of column.entries()) places.set(segment, first + at / column.length);
  }
  const placeOf = (segment: Segment): number => places.get(segment) ?? segment.drawn;
  return segments.toSorted((a, b) => placeOf(a) - placeOf(b)).flatMap((segment) => segment.pieces);
}
