// A run of 1,000,000 results against one of 100,000, and what users do during it and after it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { readRun, settledRun, startRun } from '../../support/scenario.ts';
import { eventually } from '../../support/wait.ts';
import { percentile, timesOf, timesToEvent } from '../support/latency.ts';
import { memoryOf, report, timed, timeRun } from '../support/measure.ts';
import { scaled, withProvider } from '../support/workload.ts';

const PAGE =
  'totalCount nodes { status answer score entry { position cells { value } } scores { scorer value reason } }';

async function redisPeakMb(stack) {
  const redis = new Redis(
    JSON.parse(readFileSync(join(stack.folder, 'run/access.json'), 'utf8')).servers.REDIS_URL,
  );
  const info = await redis.info('memory');
  redis.disconnect();
  return Number(/used_memory_peak:(\d+)/.exec(info)?.[1]) / 1e6;
}

async function reportPages(api, id, when) {
  const { done, candidates } = await readRun(api, id, 'done candidates { id }');
  const filters = {
    whole: '',
    'by status': 'status: SCORED',
    'by candidate': `candidateId: "${candidates[1].id}"`,
  };
  for (const [name, filter] of Object.entries(filters)) {
    const query = `query ($after: String) { run(id: "${id}") { results(${filter} after: $after) { ${PAGE} } } }`;
    const after = (turn) => String(Math.floor(((turn * 0.618) % 1) * done * 0.9));
    const times = await timesOf(200, (turn) => api.ask(query, { after: after(turn) }));
    report(`A page of 50 results, ${name}, ${when}: p95`, percentile(times, 0.95), 'ms');
  }
}

async function download(url) {
  let bytes = 0;
  for await (const chunk of (await fetch(url)).body ?? []) bytes += chunk.length;
  return bytes / 1e6;
}

async function reportReads(stack, id) {
  const { api } = stack;
  await reportPages(api, id, 'idle');
  const reads = {
    Summaries: 'summaries { meanScore meanScoreInterval { low } }',
    Comparisons: 'comparisons { difference pValue }',
    Segments: 'segments(column: "shelf") { value summaries { meanScore } }',
  };
  for (const [name, fields] of Object.entries(reads))
    report(name, (await timed(() => readRun(api, id, fields))).ms, 'ms');
  for (const [name, url] of Object.entries(
    await readRun(api, id, 'CSV: exportUrl JSONL: exportUrl(format: JSONL) report: reportUrl'),
  )) {
    const { ms, value } = await timed(() => download(url));
    report(`Downloading the ${name} (${value.toFixed(1)} MB)`, ms / 1000, 's');
  }
  report("The gateway's peak memory", memoryOf(stack.pids.gateway), 'MB');
}

export default function million() {
  return withProvider({ inFlight: 64 }, async ({ stack, api, provider, workload }) => {
    const reportRun = async (name, rate) => {
      report(`${name} results`, rate, 'results/s');
      report("  the runner's peak memory", memoryOf(stack.pids['runner-1']), 'MB');
      report("  Redis's peak memory", await redisPeakMb(stack), 'MB');
    };
    const small = await workload({ rows: 5 });
    const large = await workload({ rows: scaled(1_000_000), judged: false });
    await reportRun('100,000', (await timeRun(api, large, { rows: { from: 1, to: scaled(50_000) } })).rate);

    await provider.activity();
    const askedAt = Date.now();
    const started = await timed(() => startRun(api, large));
    report('startRun on 1,000,000 rows returns in', started.ms, 'ms');
    await eventually(async () => (await readRun(api, started.value, 'done')).done > scaled(10_000));
    report('  and its first call comes in', (await provider.activity()).firstAt - askedAt, 'ms');
    await api.ask(`mutation { cancelRun(id: "${started.value}") { id } }`);

    const id = await startRun(api, large, { rows: { from: 1, to: scaled(500_000) } });
    const progress = api.subscribe(`subscription { runProgress(runId: "${id}") { done } }`);
    await eventually(() => progress.items.at(-1)?.done > scaled(700_000), 3_600_000);
    report(
      'Five judged rows beside it, from startRun to the event: worst of 10',
      Math.max(...(await timesToEvent(api, small, 10))),
      'ms',
    );
    await reportPages(api, id, 'during the run');
    await progress.ended;
    const { total, createdAt, finishedAt } = await settledRun(api, id, 'total createdAt finishedAt');
    await reportRun('1,000,000', (1000 * total) / (Date.parse(finishedAt) - Date.parse(createdAt)));
    await reportReads(stack, id);
  });
}
