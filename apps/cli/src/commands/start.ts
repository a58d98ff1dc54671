import { once } from 'node:events';
import { messageOf } from '#core/errors';
import { SettingError } from '#config/read-settings';
import { exitWith, say, SetupError } from '../../bootstrap/steps.js';
import { interruption, unlessAborted } from '../interruption.ts';
import { type LocalAccess, LocalStack } from '../local/local-stack.ts';
import { RefusedSettings } from '../local/supervisor.ts';

/** Comes after readiness, and nothing that goes wrong in it stops the servers. */
async function welcome(stack: LocalStack, access: LocalAccess, stop: AbortSignal): Promise<void> {
  try {
    const { runFirstBenchmark } = await import('./first-run.ts');
    await runFirstBenchmark(access, stack.folder, stop);
  } catch (error) {
    if (!stop.aborted) say(`The OCR benchmark did not run: ${messageOf(error)}`);
  }
}

/** Runs the local stack until it is told to stop. */
export async function start(): Promise<void> {
  const stack = new LocalStack();
  const stop = interruption();
  try {
    const access = await unlessAborted(stack.start({ runsModels: true }), stop);
    console.log(`\nAssay is ready. Ctrl-C stops it.\n`);
    console.log(`  Playground  ${access.publicUrl}/playground#key=${encodeURIComponent(access.adminKey)}`);
    console.log(`  GraphQL     ${access.publicUrl}/graphql\n`);
    await welcome(stack, access, stop);
    if (!stop.aborted) await once(stop, 'abort');
  } catch (error) {
    if (!stop.aborted) {
      await stack.stop();
      if (error instanceof RefusedSettings) process.exit(1);
      exitWith(error instanceof SettingError ? new SetupError(error.message) : error);
    }
  }
  say('Stopping…');
  await stack.stop();
}
