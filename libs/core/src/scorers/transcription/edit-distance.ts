/** How far a first, cheap pass may stray from the diagonal. */
const FIRST_SLACK = 128;

/** A step between neighbours in a row of the table: bit 0 is +1, and bit 1 is −1. */
const RISE = 1;

const stepOf = (bits: number | undefined = RISE): number => (bits & 1) - (bits >> 1);

/**
 * Takes `steps`, a row of the table between two columns, down by up to 32 rows at once (Myers, 1999), and gives
 * their sum. `matches` has, for each symbol, a bit for each of those rows that holds it.
 */
function advance(steps: Uint8Array, columns: Int32Array, matches: Int32Array, lastRow: number): number {
  let plus = -1;
  let minus = 0;
  let sum = 0;
  for (let at = 0; at < steps.length; at++) {
    const equal = matches[columns[at] as number] as number;
    const above = steps[at] as number;
    const carried = equal | (above >> 1);
    const vertical = equal | minus;
    const horizontal = ((((carried & plus) + plus) | 0) ^ plus) | carried;
    let rises = minus | ~(horizontal | plus);
    let falls = plus & horizontal;
    const rise = (rises >>> lastRow) & 1;
    const fall = (falls >>> lastRow) & 1;
    steps[at] = rise | (fall << 1);
    sum = (sum + rise - fall) | 0;
    rises = (rises << 1) | (above & 1);
    falls = (falls << 1) | (above >> 1);
    plus = falls | ~(vertical | rises);
    minus = rises & vertical;
  }
  return sum;
}

/**
 * The fewest edits by any path within `slack` of the diagonals between the table's corners. A diagonal that can no
 * longer end within `bound` is dropped (Ukkonen, 1985). There are no more rows than columns.
 */
function banded(
  rows: Int32Array,
  columns: Int32Array,
  symbols: number,
  slack: number,
  bound: number,
): number {
  const surplus = columns.length - rows.length;
  const steps = new Uint8Array(columns.length).fill(RISE);
  const matches = new Int32Array(symbols);
  let [left, leftCost, right, rightCost] = [0, 0, surplus + slack, surplus];
  for (let top = 0; top < rows.length; top += 32) {
    const block = rows.subarray(top, top + 32);
    block.forEach((symbol, bit) => (matches[symbol] = (matches[symbol] ?? 0) | (1 << bit)));
    right = Math.min(columns.length, right + block.length);
    leftCost += block.length;
    rightCost =
      leftCost +
      advance(steps.subarray(left, right), columns.subarray(left, right), matches, block.length - 1);
    for (const symbol of block) matches[symbol] = 0;

    const bottom = top + block.length;
    const goal = bottom + surplus;
    while (left < goal && (left < bottom - slack || leftCost + goal - left > bound)) {
      leftCost += stepOf(steps[left++]);
    }
    while (right > goal && rightCost + right - goal > bound) {
      rightCost -= stepOf(steps[--right]);
      steps[right] = RISE;
    }
  }
  return rightCost;
}

/** The Levenshtein distance between two lists. Its time grows with their length times that distance. */
export function editDistance(a: readonly string[], b: readonly string[]): number {
  const codes = new Map<string, number>();
  const encode = (items: readonly string[]): Int32Array =>
    Int32Array.from(items, (item) => codes.get(item) ?? codes.set(item, codes.size).size - 1);
  const [rows, columns] = a.length <= b.length ? [encode(a), encode(b)] : [encode(b), encode(a)];

  const bound = banded(rows, columns, codes.size, FIRST_SLACK, Infinity);
  // A path that strays further than this costs more than the one just found.
  const slack = Math.ceil((bound - (columns.length - rows.length)) / 2);
  return slack <= FIRST_SLACK ? bound : banded(rows, columns, codes.size, slack, bound);
}
