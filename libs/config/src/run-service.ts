import type { INestApplicationContext } from '@nestjs/common';
import { log } from './log.ts';
import { BAD_SETTING_STATUS, SettingError } from './read-settings.ts';
import { Settings } from './settings.ts';

/** Shutdown waits on servers that may be down. Nothing is lost by cutting it short: the sweep recovers. */
const SHUTDOWN_DEADLINE_MS = 25_000;

/** Starts a service, and closes it on a signal or when the local supervisor that started it is gone. */
export async function runService(
  name: string,
  start: (settings: Settings) => Promise<INestApplicationContext>,
): Promise<void> {
  let app: INestApplicationContext;
  try {
    const settings = new Settings();
    log.level = settings.env.ASSAY_LOG_LEVEL;
    log.setBindings({ service: name });
    app = await start(settings);
  } catch (error) {
    console.error(error instanceof SettingError ? `assay: ${error.message}` : error);
    process.exit(error instanceof SettingError ? BAD_SETTING_STATUS : 1);
  }

  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    log.info('Stopping');
    setTimeout(() => process.exit(1), SHUTDOWN_DEADLINE_MS);
    void app.close().finally(() => process.exit(0));
  };
  for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, stop);
  process.on('unhandledRejection', (err) => log.error({ err }, 'A background task failed'));
  log.info('Ready');
  if (process.connected) process.send?.('ready');
  else if (process.send) stop();
}
