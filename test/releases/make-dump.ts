// At a release: `npm run release-dump` keeps a small database and its documents in a folder named for the version.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPostgres } from '#cli/local/server-programs';
import { knowItAll, SimulatedProvider } from '../providers/simulated-provider.ts';
import { Assay } from '../support/assay.ts';
import {
  addDataset,
  addEvaluation,
  addProvider,
  numberedEntries,
  readRun,
  runToEnd,
  startRun,
} from '../support/scenario.ts';
import { startScratchServers } from '../support/servers.ts';
import { eventually } from '../support/wait.ts';
import { STORED_DATA } from './stored-data.ts';

async function fill(api, provider) {
  await addProvider(api, provider, { name: 'kept', apiKey: 'dummy-kept-key', maxConcurrency: 1 });
  for (const model of ['a', 'b', 'judge']) {
    await api.mutate(
      'configureModel',
      { name: `kept/${model}`, inputUsdPerMillion: 1, outputUsdPerMillion: 2 },
      'name',
    );
  }
  const attachmentIds = [await api.upload('note.txt', 'A note that goes with the third entry.\n')];
  const [first, second, third] = numberedEntries(3);
  const awkward = [{ column: 'note', value: 'NUL \0, half \ud83d, 雪 🙂' }];
  const dataset = await addDataset(api, [first, { ...second, cells: awkward }, { ...third, attachmentIds }]);
  const agent = await api.mutate('createAgent', { name: 'Terse', systemPrompt: 'Be brief.' });
  const evaluation = await addEvaluation(api, {
    datasetIds: [dataset],
    agentIds: [agent.id],
    models: ['kept/a', 'kept/b'],
    trials: 2,
    scorers: [{ kind: 'JUDGE', judge: { model: 'kept/judge' } }, { kind: 'CONTAINS' }],
  });
  const finished = (await runToEnd(api, evaluation)).id;

  const [entry] = (await api.ask(`{ dataset(id: "${dataset}") { entries { nodes { id } } } }`)).entries.nodes;
  await api.ask(`mutation { updateEntry(id: "${entry.id}", input: { expected: "edited" }) { id } }`);
  provider.reset();
  const hold = Promise.withResolvers<void>();
  provider.script = async (call) =>
    provider.calls.length > 6 ? hold.promise.then(() => knowItAll(call)) : knowItAll(call);
  const paused = await startRun(api, evaluation, { budgetUsd: 5 });
  await eventually(async () => provider.calls.length > 6 && (await readRun(api, paused, 'done')).done > 0);
  await api.ask(`mutation { pauseRun(id: "${paused}") { id } }`);
  setTimeout(() => hold.resolve(), 500);
  return { dataset, finished, paused };
}

const folder = join(import.meta.dirname, JSON.parse(readFileSync('package.json', 'utf8')).version);
const [servers, provider] = await Promise.all([startScratchServers(), new SimulatedProvider().start()]);
const assay = await new Assay().start({ servers: servers.urls });
try {
  const ids = await fill(assay.api, provider);
  await assay.kill('runner-1', 'SIGTERM');
  mkdirSync(join(folder, 'documents'), { recursive: true });
  const { data } = await assay.api.raw(STORED_DATA, ids);
  writeFileSync(join(folder, 'expected.json'), `${JSON.stringify({ ids, data })}\n`);
  const { entries } = await assay.api.ask(
    `{ dataset(id: "${ids.dataset}") { entries { nodes { attachments { sha256 url } } } } }`,
  );
  for (const { sha256, url } of entries.nodes.flatMap(({ attachments }) => attachments)) {
    writeFileSync(join(folder, 'documents', sha256), await (await fetch(url)).bytes());
  }
  const pgDump = join((await findPostgres(undefined)).bin, 'pg_dump');
  const dump = execFileSync(pgDump, ['--inserts', '--no-owner', '--no-privileges', assay.env.DATABASE_URL], {
    encoding: 'utf8',
  });
  // Without psql's own commands and the newest servers' settings, any driver can load it into any supported server.
  writeFileSync(
    join(folder, 'dump.sql'),
    dump.replaceAll(/^(\\(un)?restrict .*|SET transaction_timeout.*)\n/gm, ''),
  );
} finally {
  await Promise.all([assay.stop(), provider.stop()]);
  await servers.stop();
}
