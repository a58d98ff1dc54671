import { bdtr, compiled, ndtri, stdtr, stdtri } from 'cephes';

// The library is WebAssembly, and cannot be called until it is compiled.
await compiled;

/** The normal quantile of a 95% interval. */
export const Z = ndtri(0.975);

/** How many standard errors a 95% interval reaches on each side of a mean of `n` values. */
export function tMultiplier(n: number): number {
  return stdtri(n - 1, 0.975);
}

/** The two-sided p of a mean of `n` values that lies `t` standard errors from zero. */
export function tTest(t: number, n: number): number {
  return Math.min(1, 2 * stdtr(n - 1, -Math.abs(t)));
}

/** The exact two-sided p of so many wins and losses between equals. On pass-or-fail scores it is McNemar's test. */
export function signTest(wins: number, losses: number): number {
  return wins === losses ? 1 : Math.min(1, 2 * bdtr(Math.min(wins, losses), wins + losses, 0.5));
}

/** How many standard errors a true difference must span to be found four times in five, at this two-sided level. */
export function detectionSpan(level = 0.05): number {
  return ndtri(1 - level / 2) + ndtri(0.8);
}
