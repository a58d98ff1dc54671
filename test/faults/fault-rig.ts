import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { knowItAll, sectionOf, SimulatedProvider } from '../providers/simulated-provider.ts';
import { Assay } from '../support/assay.ts';
import {
  addEvaluation,
  addProvider,
  allResults,
  numberedEntries,
  readRun,
  startRun,
} from '../support/scenario.ts';
import { startScratchServers } from '../support/servers.ts';
import { eventually } from '../support/wait.ts';

export const SLOTS = 16;
const ROWS = 200;
const CALL_MS = 200;

const rowOf = (call) =>
  Number(/q(\d+)/.exec(call.isJudge ? (sectionOf(call, 'prompt') ?? '') : call.prompt)?.[1]);
const keyOf = (call) => `${call.isJudge ? 'verdict' : 'answer'} ${rowOf(call)}`;

/** A gateway and two runners on servers of their own, a provider, and a subscriber to their webhooks. */
export class FaultRig {
  assay = new Assay();
  provider = new SimulatedProvider();
  servers;
  events: any[] = [];
  /** Gives a reply in place of the right one, or `false` to leave the call alone. */
  sabotage: (call: any) => any = () => false;
  /** The calls that the provider took in good faith, and would bill. */
  billed: string[] = [];
  subscriber = createServer((request, response) => {
    json(request).then(
      (event) => response.end(() => this.events.push(event)),
      () => response.destroy(),
    );
  });

  async start() {
    this.servers = await startScratchServers();
    await this.assay.start({ runners: 2, servers: this.servers.urls });
    await this.provider.start((call) => {
      const spoiled = this.sabotage(call);
      if (spoiled !== false) return spoiled;
      this.billed.push(keyOf(call));
      return sleep(CALL_MS, call.isJudge ? knowItAll(call) : `a${rowOf(call)}`);
    });
    await once(this.subscriber.listen(0, '127.0.0.1'), 'listening');
    const { port } = this.subscriber.address() as any;
    await this.assay.api.ask(`mutation { createWebhook(url: "http://127.0.0.1:${port}/") { id } }`);
  }

  async stop() {
    await this.assay.stop();
    this.subscriber.closeAllConnections();
    this.subscriber.close();
    await Promise.all([this.provider.stop(), this.servers.stop()]);
  }

  /** Signals one of the rig's own servers. Their supervisor starts one again if it dies. */
  signalServer(name, signal) {
    process.kill(Number(readFileSync(this.servers.folder.path('run', `${name}.pid`), 'utf8')), signal);
  }

  untilPostgresAnswers() {
    return eventually(() => this.assay.sql('SELECT 1').catch(() => null));
  }

  untilBothRunnersWork() {
    return eventually(
      async () =>
        (await this.assay.sql('SELECT DISTINCT owner FROM run_batches WHERE owner IS NOT NULL')).length >= 2,
    );
  }

  /** Does `fault` in the middle of a judged run, waits for the run's webhook, and reports what it came to. */
  async runThrough(fault, { withFiles = false } = {}) {
    const { api } = this.assay;
    const name = await addProvider(api, this.provider, { maxConcurrency: SLOTS });
    const entries: any[] = numberedEntries(withFiles ? 400 : ROWS);
    // Runners read files ahead of their calls, so only those of the last rows are sure to be read during the fault.
    for (const [at, entry] of withFiles ? entries.slice(-30).entries() : [])
      entry.attachmentIds = [await api.upload(`note-${at}.txt`, `Note ${at} for ${name}`)];
    const scorers = [{ kind: 'JUDGE', judge: { model: `${name}/judge` } }];
    this.billed = [];
    const id = await startRun(api, await addEvaluation(api, { entries, models: [`${name}/m`], scorers }));
    const stored = () => this.assay.sql('SELECT cell, status FROM results WHERE run_id = $1', [id]);
    const done = async () => (await stored()).filter(({ status }) => status !== 'ANSWERED').length;
    await eventually(async () => (await done()) >= 20);
    const durable = (await stored()).flatMap(({ cell, status }) =>
      ['answer', 'verdict'].slice(0, status === 'ANSWERED' ? 1 : 2).map((kind) => `${kind} ${cell + 1}`),
    );

    await fault();

    this.sabotage = () => false;
    let [progress, movedAt, stallMs] = [await done(), performance.now(), 0];
    while (progress < entries.length && stallMs < 60_000) {
      await sleep(100);
      stallMs = Math.max(stallMs, performance.now() - movedAt);
      const now = await done();
      if (now > progress) [progress, movedAt] = [now, performance.now()];
    }
    const event = await eventually(() => this.events.find((item) => JSON.stringify(item).includes(id)));
    const counts = Map.groupBy(this.billed, (key) => key);
    return {
      rows: entries.length,
      stallSeconds: stallMs / 1000,
      repeated: this.billed.length - counts.size,
      repeatedThoughStored: durable.filter((key) => counts.get(key)?.length !== 1),
      event,
      run: await readRun(api, id, 'status attempt'),
      results: await allResults(api, id, 'status score entry { position }'),
    };
  }
}
