import { CallError } from '#core/models/call-error';
import { spellingsOf } from '#core/secrets';

const MESSAGE_LENGTH = 1000;

/** Providers, and proxies in front of them, echo keys. This keeps a key out of all that is stored or shown. */
export class Scrubber {
  private readonly forms: string[];
  /** A placeholder such as "ollama" is an ordinary word, which an answer must keep. */
  private readonly unmistakable: string[];

  constructor(apiKey: string | null) {
    const secrets = apiKey ? [apiKey, ...apiKey.split(':').filter(({ length }) => length >= 8)] : [];
    this.forms = [...new Set(secrets.flatMap(spellingsOf))].filter(({ length }) => length >= 4);
    this.unmistakable = this.forms.filter((form) => form.length >= (/\d/.test(form) ? 10 : 20));
  }

  failure({ kind, message, details }: CallError): CallError {
    return new CallError(kind, hide(message, this.forms).slice(0, MESSAGE_LENGTH), details);
  }

  answer(text: string): string {
    return hide(text, this.unmistakable);
  }
}

function hide(text: string, secrets: string[]): string {
  return secrets.reduce((shown, secret) => shown.replaceAll(secret, '[key]'), text);
}
