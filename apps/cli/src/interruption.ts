/** Aborts on a signal to stop, or when the process that handed over to this one is gone. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  // The listeners stay: one Ctrl-C can arrive twice, and must not cut the clean-up short.
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'])
    process.on(event, () => controller.abort());
  return controller.signal;
}

/** The work's result, or the signal's reason if that comes first. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}
