// How full the provider's slots stay, until the last call begins, when calls take from 50 ms to 10 s.
import { report, timeRun } from '../support/measure.ts';
import { scaled, withProvider } from '../support/workload.ts';

export default function unevenCalls() {
  return withProvider({ inFlight: 64 }, async ({ api, provider, workload }) => {
    await timeRun(api, await workload({ rows: scaled(500), prefix: 'uneven-', judged: false }));
    report('Slots full, of 64', (100 * (await provider.activity()).meanInFlight) / 64, '%');
  });
}
