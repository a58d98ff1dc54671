import { flushCompileCache } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { log } from './log.ts';
import { BAD_SETTING_STATUS, SettingError } from './read-settings.ts';
import { Settings } from './settings.ts';
import { startMetrics } from './telemetry/metrics.ts';
import { serveMonitor } from './telemetry/monitor.ts';
import { telemetrySettings } from './telemetry/telemetry-settings.ts';
import { startTraces, tracing } from './telemetry/traces.ts';

/** Shutdown waits on servers that may be down. Nothing is lost by cutting it short: the sweep recovers. */
const SHUTDOWN_DEADLINE_MS = 25_000;

export interface Service {
  /** Rejects while the service cannot do its work. */
  ready(): Promise<unknown>;
  close(): Promise<void>;
}

/** Ends a process that could not start, with one line where a setting is at fault. */
export function failToStart(error: unknown): never {
  console.error(error instanceof SettingError ? `assay: ${error.message}` : error);
  process.exit(error instanceof SettingError ? BAD_SETTING_STATUS : 1);
}

type Name = 'gateway' | 'runner';
type Start = (settings: Settings) => Promise<Service>;

async function launch(name: Name, start: Start): Promise<Service> {
  const settings = new Settings();
  log.level = settings.env.ASSAY_LOG_LEVEL;
  log.setBindings({ service: name });
  const port =
    telemetrySettings()[name === 'gateway' ? 'ASSAY_GATEWAY_METRICS_PORT' : 'ASSAY_RUNNER_METRICS_PORT'];
  await startTraces(name);
  if (!port) return start(settings);
  // The port is taken first: a service that cannot have it must not begin any work.
  const monitor = await serveMonitor(await startMetrics(), port, settings.env.ASSAY_HOST);
  const service = await start(settings);
  monitor.ready = () => service.ready();
  return {
    ...service,
    close() {
      monitor.ready = undefined;
      return service.close();
    },
  };
}

/** Starts a service, and closes it on a signal or when the local supervisor that started it is gone. */
export async function runService(name: Name, start: Start): Promise<void> {
  // Left alone, V8 lets a busy heap grow to four times its live size before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  process.on('unhandledRejection', (err) => log.error({ err }, 'A background task failed'));
  const service = await launch(name, start).catch(failToStart);

  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    log.info('Stopping');
    setTimeout(() => process.exit(1), SHUTDOWN_DEADLINE_MS);
    void service
      .close()
      .then(() => tracing?.stop())
      .catch((err: unknown) => log.warn({ err }, 'The service did not stop cleanly'))
      .finally(() => process.exit(0));
  };
  for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, stop);
  log.info('Ready');
  if (process.connected) process.send?.('ready');
  else if (process.send) stop();
  // Node would write it only at a clean exit, so a start after a crash would compile everything again.
  flushCompileCache();
}
