import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { codegen } from '@graphql-codegen/core';
import * as typedDocuments from '@graphql-codegen/typed-document-node';
import * as operationTypes from '@graphql-codegen/typescript-operations';
import { parse, printSchema } from 'graphql';
import { connect } from '../api/front-end/client.ts';
import { servedSchema } from '../api/schema-walk.ts';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { addProvider } from '../support/scenario.ts';

const FRONT_END = 'test/api/front-end';
const { api } = useAssay();
const provider = useProvider();

beforeAll(async () => {
  const filename = `${FRONT_END}/generated/api.ts`;
  const text = await codegen({
    filename,
    schema: parse(printSchema(await servedSchema(api))),
    documents: [{ document: parse(readFileSync(`${FRONT_END}/operations.graphql`, 'utf8')) }],
    config: { useTypeImports: true, scalars: { DateTime: 'string' } },
    plugins: [{ operationTypes: {} }, { typedDocuments: {} }],
    pluginMap: { operationTypes, typedDocuments },
  });
  mkdirSync(`${FRONT_END}/generated`, { recursive: true });
  writeFileSync(filename, text);
});

it("a front end's code compiles strictly against the generated types", () => {
  const options =
    '--ignoreConfig --noEmit --strict --skipLibCheck --allowImportingTsExtensions --module nodenext';
  const files = [`${FRONT_END}/client.ts`, `${FRONT_END}/main-job.ts`];
  const { stdout, status } = spawnSync('node_modules/.bin/tsc', [...options.split(' '), ...files], {
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

it('Apollo Client does the main job, follows both subscriptions and pages through the results', async () => {
  const { mainJob } = await import('../api/front-end/main-job.ts');
  provider.script = (call) => (call.model === 'weak' ? 'no idea' : knowItAll(call));
  const name = await addProvider(api, provider);
  const { key } = await api.ask('mutation { createApiKey(name: "App", role: OPERATOR) { key } }');
  const client = connect(api.url, () => key);

  const csv = 'prompt,expected\nq1,a1\nq2,a2\nq3,a3';
  const job = await mainJob(client, csv, [`${name}/weak`, `${name}/strong`], `${name}/judge`);

  expect(job.progress.at(-1)).toMatchObject({ status: 'COMPLETED', done: 6, total: 6 });
  expect(job.event).toMatchObject({
    runId: job.id,
    summaries: [
      { candidate: { label: `${name}/strong` }, meanScore: 1 },
      { candidate: { label: `${name}/weak` }, meanScore: 0 },
    ],
  });
  expect(job.cachedStatus).toBe('COMPLETED');
  expect(job.results.map(({ entry, answer, score }) => `${entry.prompt} ${answer} ${score}`)).toEqual(
    [1, 2, 3].flatMap((n) => [`q${n} no idea 0`, `q${n} a${n} 1`]),
  );
});
