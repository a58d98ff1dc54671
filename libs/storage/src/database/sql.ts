/** The parameters of a statement that is put together from parts. */
export class Bindings {
  readonly values: unknown[] = [];

  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}

/** A pattern for `~` that finds the text in either case, whatever the database's locale knows of letters. */
export function patternFor(text: string): string {
  return text.replace(/[\p{L}!-/:-@[-`{-~]/gu, (char) => {
    if (!/\p{L}/u.test(char)) return `\\${char}`;
    return `[${[char, char.toLowerCase(), char.toUpperCase()].filter((one) => one.length === char.length).join('')}]`;
  });
}
