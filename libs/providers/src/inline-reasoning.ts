import type { ModelReply } from '#core/models/messages';

const CLOSE = '</think>';

/**
 * Takes out the reasoning that some servers leave at the start of an answer. Where the chat template opens the
 * block, the reply has only the closing tag, on a line of its own.
 */
export function withoutInlineReasoning(reply: ModelReply): ModelReply {
  const { text, stopReason } = reply;
  const opens = /^\s*<think>/.test(text);
  const end = text.indexOf(CLOSE);
  if (end < 0) return opens && stopReason === 'TRUNCATED' ? { ...reply, text: '' } : reply;
  const closesAlone = text.startsWith(`\n${CLOSE}\n`, end - 1) && !text.includes('<think>');
  return opens || closesAlone ? { ...reply, text: text.slice(end + CLOSE.length).trimStart() } : reply;
}
