import type { Database } from './database.ts';

/** The parameters of a statement that is put together from parts. */
export class Bindings {
  readonly values: unknown[] = [];

  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}

/** The one value that `select` gives for each request, all in one statement. */
export async function valuesOf<Request, Value>(
  db: Database,
  requests: readonly Request[],
  select: (request: Request, sql: Bindings) => string,
): Promise<Value[]> {
  const sql = new Bindings();
  const values = requests.map((request) => `to_json((${select(request, sql)}))`);
  const [row] = await db.query<{ list: Value[] }>(
    `SELECT to_json(ARRAY[${values.join()}]) AS list`,
    sql.values,
  );
  return row?.list ?? [];
}

/** A pattern for `~` that finds the text in either case, whatever the database's locale knows of letters. */
export function patternFor(text: string): string {
  return text.replace(/[\p{L}!-/:-@[-`{-~]/gu, (char) => {
    if (!/\p{L}/u.test(char)) return `\\${char}`;
    return `[${[char, char.toLowerCase(), char.toUpperCase()].filter((one) => one.length === char.length).join('')}]`;
  });
}
