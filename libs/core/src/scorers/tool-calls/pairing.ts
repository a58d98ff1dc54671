/** `fits[e][m]`: whether the call made `m`th satisfies the one expected `e`th. */
type Fits = readonly (readonly boolean[])[];

/** The most expected calls that can each have a made call of their own (Kuhn's algorithm). */
export function mostPairs(fits: Fits): number {
  const holders = new Map<number, number>();
  const place = (expected: number, tried: Set<number>): boolean =>
    (fits[expected] ?? []).some((fit, made) => {
      if (!fit || tried.has(made)) return false;
      tried.add(made);
      const holder = holders.get(made);
      if (holder !== undefined && !place(holder, tried)) return false;
      holders.set(made, expected);
      return true;
    });
  return fits.filter((_, expected) => place(expected, new Set())).length;
}

/** The same where the order must hold too: their longest common subsequence. */
export function mostOrderedPairs(fits: Fits): number {
  let above: number[] = [];
  for (const row of fits) {
    const best = [0];
    for (const [made, fit] of row.entries()) {
      best.push(fit ? (above[made] ?? 0) + 1 : Math.max(best[made] ?? 0, above[made + 1] ?? 0));
    }
    above = best;
  }
  return above.at(-1) ?? 0;
}
