// Follows ended runs and misses none, on Node 22 or later:
// ASSAY_URL=http://127.0.0.1:4000 ASSAY_API_KEY=… node subscription.js cursor.txt
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'graphql-ws';

const cursorFile = process.argv[2] ?? 'cursor.txt';
const query = `subscription ($after: String) {
  runCompleted(after: $after) { cursor runId status summaries { candidate { label } } }
}`;
const client = createClient({
  url: `${process.env.ASSAY_URL.replace(/^http/, 'ws')}/graphql`,
  connectionParams: { authorization: `Bearer ${process.env.ASSAY_API_KEY}` },
  // The client's own retries would subscribe again from the first cursor.
  retryAttempts: 0,
});

for (;;) {
  const after = existsSync(cursorFile) ? readFileSync(cursorFile, 'utf8') : '0';
  try {
    for await (const { data } of client.iterate({ query, variables: { after } })) {
      const { cursor, runId, status, summaries } = data.runCompleted;
      console.log(`Run ${runId} is ${status}. Best: ${summaries[0].candidate.label}`);
      // Saved after the work, so a crash repeats an event and never skips one.
      writeFileSync(cursorFile, cursor);
    }
  } catch (error) {
    console.error('Disconnected; trying again.', error.reason ?? error.message ?? error);
  }
  await sleep(1000);
}
