const BY_CODE: Record<string, string> = { UNAUTHENTICATED: '`assay` takes its key from ASSAY_API_KEY.' };

/** The server's messages name the mend in the API's terms. These are the command line's. */
const BY_TERM: Record<string, string> = {
  createProvider:
    "With `assay`, add --provider NAME=URL, or set the provider's key, such as OPENAI_API_KEY, before the server starts.",
  'judge.model': 'With `assay`, add --judge PROVIDER/MODEL, or grade with no judge, as in --scorer exact.',
};

const OPTIONS: Record<string, string> = {
  expectedColumn: '--expected-column',
  promptColumn: '--prompt-column',
  promptTemplate: '--template',
  delimiter: '--delimiter',
  encoding: '--encoding',
  sheet: '--sheet',
  headerRow: '--header-row',
  firstRow: '--first-row',
  lastRow: '--last-row',
  pairs: '--pair',
};

/** How GraphQL refuses a field that the server's schema lacks. */
const UNKNOWN_FIELD = /^Cannot query field|^Unknown argument|is not defined by type/;

export function withAdvice(message: string, code = ''): string {
  const terms: string[] = message.match(/(?<=`)[\w.]+(?=[`:])/g) ?? [];
  const options = Object.entries(OPTIONS).flatMap(([term, option]) => (terms.includes(term) ? option : []));
  return [
    message,
    BY_CODE[code],
    UNKNOWN_FIELD.test(message) && 'This `assay` and the server may be of different versions.',
    ...Object.entries(BY_TERM).map(([term, advice]) => terms.includes(term) && advice),
    options.length > 0 && `The ${options.length > 1 ? 'options are' : 'option is'} ${options.join(' and ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
