import { once } from 'node:events';
import { SettingError } from '#config/read-settings';
import { exitWith, say, SetupError } from '../../bootstrap/steps.js';
import { LocalStack } from '../local/local-stack.ts';
import { RefusedSettings } from '../local/supervisor.ts';

/** Resolves on a signal to stop, or when the process that handed over to this one is gone. */
function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    // The listeners stay, so that a repeated signal cannot cut the shutdown short.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
    void once(process, 'disconnect').then(() => resolve());
  });
}

/** Runs the local stack until it is told to stop. */
export async function start(): Promise<never> {
  // A closed terminal or pipe must not end the supervisor before its children.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const stack = new LocalStack();
  const stop = stopRequested();
  try {
    const access = await Promise.race([stack.start(), stop]);
    if (access) {
      console.log(`\nAssay is ready. Ctrl-C stops it.\n`);
      console.log(`  Playground  ${access.publicUrl}/playground#key=${encodeURIComponent(access.adminKey)}`);
      console.log(`  GraphQL     ${access.publicUrl}/graphql\n`);
    }
    await stop;
    say('Stopping…');
  } catch (error) {
    await stack.stop();
    if (error instanceof RefusedSettings) process.exit(1);
    exitWith(error instanceof SettingError ? new SetupError(error.message) : error);
  }
  await stack.stop();
  process.exit(0);
}
