import { badInput, quoted } from '#core/errors';
import { parseJson, readConversation, readTurns } from './conversation.ts';
import { checkHeader } from './grid.ts';
import { type JsonRecord, jsonRecords, membersOf, stringOf } from './json-text.ts';
import { badRow, isAttachmentsColumn, type Row, type Table, type TableFile, TURNS_KEY } from './table.ts';
import { textOf } from './text.ts';

const isObjectList = (json: string): boolean => /^\[\s*\{/.test(json);
const isMessageList = (json: string): boolean => isObjectList(json) && /"role"\s*:/.test(json);

/** A string is its text and null is empty. Anything else stays as it is written. */
function cellOf(json: string): string {
  return json.startsWith('"') ? stringOf(json) : json === 'null' ? '' : json;
}

function membersIn({ number, text }: JsonRecord): [string, string][] {
  const value = parseJson(text, number);
  if (typeof value === 'string') return [['prompt', text]];
  if (text.startsWith('{')) return membersOf(text);
  throw badRow(number, 'it is not an object. Write each row as `{"prompt": "…", "expected": "…"}`');
}

/** As in `{"prompt": ["a", "b"]}` and `{"prompt": {"0": "a"}}`, which would read as one row. */
const isByColumn = (members: [string, string][]): boolean =>
  members.length > 0 && members.every(([, json]) => /^(\[|\{\s*"\d+")/.test(json) && !isMessageList(json));

/** A `.json` file often wraps its rows, as in `{"data": [...]}`. */
async function* unwrapped(records: AsyncGenerator<JsonRecord>, file: TableFile): AsyncGenerator<JsonRecord> {
  const first = await records.next();
  if (first.done) return;
  const members = membersIn(first.value);
  const lists = members.filter(
    ([key, json]) => isObjectList(json) && !/^(messages|input|turns|\{.*\})$/.test(key),
  );
  const isRow = members.some(([key, json]) => /^(prompt|question|input)$/i.test(key) && json.startsWith('"'));
  const second = await records.next();
  const alone = second.done && !isRow && !/\.(jsonl|ndjson)$/i.test(file.name);
  if (alone && lists.length === 0 && isByColumn(members)) {
    throw badInput(
      'The file holds a list for each column, and needs an object for each row. In pandas, save it with `orient="records"`.',
    );
  }
  if (!alone || lists.length === 0) {
    yield first.value;
    if (!second.done) yield second.value;
    yield* records;
    return;
  }
  const [[key, json] = ['', ''], other] = lists;
  if (other) throw badRow(1, `both ${quoted(key)} and ${quoted(other[0])} hold rows. Keep one of them`);
  file.warnings.push(`The rows are taken from ${quoted(key)}, and the rest of the file is left out.`);
  yield* jsonRecords([json]);
}

/** JSONL or a JSON array. The columns are the objects' keys, in the order in which they first appear. */
export function readJson(file: TableFile, encoding: string): Table {
  const columns: string[] = [];
  const places = new Map<string, number>();

  /** An exported ZIP has named its columns already. */
  function placeOf(name: string, row: number): number {
    if (!columns.includes(name)) {
      columns.push(name);
      checkHeader(columns, row);
    }
    places.set(name, columns.indexOf(name));
    return columns.indexOf(name);
  }

  function rowOf(record: JsonRecord): Row {
    const { number } = record;
    const row: Row = { number, cells: [], turns: [], attachments: '' };
    const values = new Map<string, string>();
    let messages: string | undefined;
    for (const [key, json] of membersIn(record)) {
      const name = key.trim();
      if (values.has(name)) throw badRow(number, `it has the key ${quoted(name)} twice`);
      if (name === TURNS_KEY || (name === 'turns' && isMessageList(json)))
        row.turns = readTurns(json, number);
      else if ((name === 'turns' && json === '[]') || (/^(turns|messages)$/.test(name) && json === 'null'))
        continue;
      else if (isAttachmentsColumn(name, file)) row.attachments = cellOf(json);
      else if (name === 'messages' ? json.startsWith('[') : name === 'input' && isMessageList(json))
        messages = json;
      else values.set(name, cellOf(json));
    }
    for (const [name, value] of messages ? withConversation(row, messages, values) : values) {
      row.cells[places.get(name) ?? placeOf(name, number)] = value;
    }
    for (let at = 0; at < row.cells.length; at++) row.cells[at] ??= '';
    return row;
  }

  async function* rows(): AsyncGenerator<Row> {
    for await (const record of unwrapped(jsonRecords(textOf(file.path, encoding)), file)) yield rowOf(record);
  }
  return { columns, rows: rows() };
}

/** Gives the row its turns, and puts the conversation's prompt and expected answer before its other values. */
function withConversation(row: Row, messages: string, values: Map<string, string>): Map<string, string> {
  const { turns, prompt, expected } = readConversation(messages, row.number);
  // Many public sets repeat one of the user's messages as `prompt`.
  const said = [prompt, ...turns.map(({ content }) => content)];
  if (values.get('prompt') && !said.includes(values.get('prompt') ?? '')) {
    throw badRow(
      row.number,
      'it has a `prompt` that is not among its messages. Add it to them, or call them `turns`',
    );
  }
  if (expected !== undefined && values.get('expected') && values.get('expected') !== expected) {
    throw badRow(row.number, 'its `expected` differs from its last message. Keep one of them');
  }
  row.turns = turns;
  const own: [string, string][] = [['prompt', prompt]];
  if (expected !== undefined) own.push(['expected', expected]);
  return new Map([...own, ...values, ...own]);
}
