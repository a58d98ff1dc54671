/** A call that a model made to a tool, and what came back. */
export interface ToolUse {
  name: string;
  /** JSON text, as the model wrote it: it may not parse. */
  arguments: string;
  /** Null where a cap ended the loop before the tool replied. */
  result: string | null;
  isError: boolean;
}

/** One reply of a model that called tools. */
export interface ToolStep {
  text: string;
  calls: ToolUse[];
}
