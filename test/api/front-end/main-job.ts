// A front end's code, against types that the test generates from the served schema.
import type { ApolloClient } from '@apollo/client';
import { firstValueFrom, lastValueFrom, toArray } from 'rxjs';
import * as api from './generated/api.ts';

function present<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Error('The reply has no data.');
  return value;
}

async function createEvaluation(
  client: ApolloClient,
  csv: string,
  models: string[],
  judge: string,
): Promise<string> {
  const upload = await client.mutate({
    mutation: api.UploadDocument,
    variables: { name: 'q.csv', base64: btoa(csv) },
  });
  const source = { documentId: present(upload.data).uploadDocument.id };
  const imported = await client.mutate({
    mutation: api.ImportDocument,
    variables: { input: { name: 'Q', source } },
  });
  const datasetIds = [present(imported.data).importDataset.id];
  const created = await client.mutate({
    mutation: api.CreateEvaluationDocument,
    variables: {
      input: { name: 'E', datasetIds, models, scorers: [{ kind: 'JUDGE', judge: { model: judge } }] },
    },
  });
  return present(created.data).createEvaluation.id;
}

/** Page after page, which the cache joins into one list. */
async function readResults(client: ApolloClient, id: string) {
  for (let after: string | null = null; ;) {
    await client.query({ query: api.ResultsDocument, variables: { id, after }, fetchPolicy: 'network-only' });
    const { edges, pageInfo } = present(
      client.readQuery({ query: api.ResultsDocument, variables: { id } })?.run,
    ).results;
    if (!pageInfo.hasNextPage) return edges.map(({ node }) => node);
    after = pageInfo.endCursor;
  }
}

export async function mainJob(client: ApolloClient, csv: string, models: string[], judge: string) {
  const evaluationId = await createEvaluation(client, csv, models, judge);
  const completed = firstValueFrom(
    client.subscribe({ query: api.CompletedDocument, variables: { evaluationId } }),
  );
  const started = await client.mutate({
    mutation: api.StartRunDocument,
    variables: { input: { evaluationId } },
  });
  const { id } = present(started.data).startRun;
  const updates = await lastValueFrom(
    client.subscribe({ query: api.ProgressDocument, variables: { runId: id } }).pipe(toArray()),
  );
  return {
    id,
    progress: updates.map(({ data }) => present(data).runProgress),
    event: present((await completed).data).runCompleted,
    cachedStatus: client.cache.readFragment({
      fragment: api.StatusFragmentDoc,
      from: { __typename: 'Run', id },
    })?.status,
    results: await readResults(client, id),
  };
}
