// The package's `exports` hide its own declarations.
declare module 'cephes' {
  export const compiled: Promise<void>;
  /** The binomial distribution's chance of at most `k` in `n`. */
  export function bdtr(k: number, n: number, p: number): number;
  /** The normal quantile. */
  export function ndtri(p: number): number;
  /** Student's distribution function, and its quantile. */
  export function stdtr(degrees: number, t: number): number;
  export function stdtri(degrees: number, p: number): number;
}
