/** The same text however it was saved: composed accents, one kind of line end, and nothing around it. */
export function tidy(text: string): string {
  return text.normalize('NFC').replaceAll(/\r\n?/g, '\n').trim();
}

/** What is inside a Markdown code fence that wraps the whole text, else the text. */
export function unfenced(text: string): string {
  const trimmed = text.trim();
  return /^(`{3,9}|~{3,9})(?: ?[\w-]*[ \t]*\r?\n|json\b)?(.*)\1$/s.exec(trimmed)?.[2] ?? trimmed;
}
