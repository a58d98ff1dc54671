/** What `assay` exits with. CI systems act on these, so each means one thing. */
export const EXIT = { pass: 0, fail: 1, error: 2, inconclusive: 3, interrupted: 130 } as const;

export type Verdict = 'pass' | 'fail' | 'error' | 'inconclusive';

/** A failure that the user can mend, shown with no stack. */
export class Refusal extends Error {}
