const BY_CODE: Record<string, string> = {
  UNAUTHENTICATED: '`assay` takes its key from ASSAY_API_KEY.',
  GRAPHQL_VALIDATION_FAILED: 'This `assay` and the server may be of different versions.',
};

/** The server's messages name the mend in the API's terms. These are the command line's. */
const BY_TERM: Record<string, string> = {
  createProvider:
    "With `assay`, add --provider NAME=URL, or set the provider's key, such as OPENAI_API_KEY, before the server starts.",
  'judge.model': 'With `assay`, add --judge PROVIDER/MODEL, or grade with no judge, as in --scorer exact.',
  expectedColumn: 'The option is --expected-column.',
  promptColumn: 'The option is --prompt-column.',
  promptTemplate: 'The option is --template.',
  headerRow: 'The option is --header-row.',
  pairs: 'The option is --pair.',
};

export function withAdvice(message: string, code = ''): string {
  const byTerm = Object.entries(BY_TERM).flatMap(([term, advice]) =>
    message.includes(`\`${term}\``) ? advice : [],
  );
  return [message, BY_CODE[code], ...byTerm].filter(Boolean).join(' ');
}
