import { withAdvice } from './advice.ts';

it.each([
  ['Give `lastRow: 4` to leave it out, or `lastRow: 5`.', ' The option is --last-row.'],
  ['Give `headerRow: 2` or `firstRow: 3`.', ' The options are --header-row and --first-row.'],
  ['Cannot query field "notes" on type "Run".', ' This `assay` and the server may be of different versions.'],
  ['The sheet has no `constructor`.', ''],
])("follows %j with the command line's own terms", (message, advice) => {
  expect(withAdvice(message)).toBe(message + advice);
});
