/** A file's rows as text. Reading `rows` to the end, or stopping early, releases the file. */
export interface Table {
  columns: string[];
  /** Each row has one cell for each column. */
  rows: AsyncIterable<string[]>;
}
