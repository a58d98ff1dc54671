import { findProgram } from '../../apps/cli/bootstrap/places.js';

/** `describe`, for tests that need one of these programs. With none they are skipped, but never in CI. */
export function describeNeeding(what, programs) {
  if (findProgram(programs) || process.env.CI) return describe;
  process.stderr.write(`Skipping the tests of ${what}: they need ${programs.join(' or ')} on PATH.\n`);
  return describe.skip;
}
