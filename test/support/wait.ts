import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `read` gives something truthy, and returns it. The deadline only keeps a broken test from hanging. */
export async function eventually(read, timeoutMs = 60_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await read();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Still waiting for ${read}`);
    await sleep(25);
  }
}
