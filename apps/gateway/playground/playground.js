/* global GraphiQL, React, ReactDOM, graphqlWs */
import { TABS } from './tabs.js';

const endpoint = new URL('graphql', location.href);
const keyField = document.querySelector('#key');
const fileField = document.querySelector('#file');
const notice = document.querySelector('#notice');

// The key comes in the fragment, which no server sees, and is kept for this browser tab only.
const linkedKey = new URLSearchParams(location.hash.slice(1)).get('key');
if (linkedKey) {
  sessionStorage.setItem('key', linkedKey);
  history.replaceState(null, '', location.pathname);
}
keyField.value = sessionStorage.getItem('key') ?? '';
keyField.addEventListener('change', () => {
  sessionStorage.setItem('key', keyField.value.trim());
  location.reload();
});
if (!keyField.value) notice.textContent = 'Enter a key, or open the link that `npm start` printed.';
const authorization = `Bearer ${keyField.value}`;

/** The variable that takes the id of what each mutation makes, so that a tab needs no pasting from the last. */
const MADE_BY = {
  uploadDocument: 'documentId',
  importDataset: 'datasetId',
  createDataset: 'datasetId',
  createAgent: 'agentId',
  createEvaluation: 'evaluationId',
  startRun: 'runId',
};
const latest = JSON.parse(sessionStorage.getItem('latest') ?? '{}');

function remember(variable, id) {
  latest[variable] = id;
  sessionStorage.setItem('latest', JSON.stringify(latest));
}

async function post(url, headers, body) {
  const response = await fetch(url, { method: 'POST', headers: { authorization, ...headers }, body });
  return response.json();
}

async function upload() {
  const [file] = fileField.files;
  if (!file) return;
  notice.textContent = `Uploading ${file.name}…`;
  const url = new URL(`documents?name=${encodeURIComponent(file.name)}`, location.href);
  const reply = await post(url, {}, file).catch((error) => ({ errors: [error] }));
  if (reply.id) remember('documentId', reply.id);
  notice.textContent = reply.id ? `${file.name} is now $documentId (${reply.id}).` : reply.errors[0].message;
}
fileField.addEventListener('change', () => void upload());

const sockets = graphqlWs.createClient({
  url: endpoint.href.replace(/^http/, 'ws'),
  connectionParams: { authorization },
});

async function fetcher(request, { headers } = {}) {
  // Just after a change of tab, GraphiQL still holds the last tab's operation, so the text is read afresh.
  const operations = GraphiQL.GraphQL.parse(request.query).definitions.filter(({ operation }) => operation);
  const chosen = operations.find(({ name }) => name?.value === request.operationName) ?? operations[0];
  const variables = { ...latest, ...request.variables };
  const payload = { query: request.query, operationName: chosen?.name?.value, variables };
  if (chosen?.operation === 'subscription') return sockets.iterate(payload);

  const result = await post(
    endpoint,
    { 'content-type': 'application/json', ...headers },
    JSON.stringify(payload),
  );
  for (const [field, variable] of Object.entries(MADE_BY)) {
    if (result.data?.[field]?.id) remember(variable, result.data[field].id);
  }
  return result;
}

ReactDOM.createRoot(document.querySelector('#graphiql')).render(
  React.createElement(GraphiQL, {
    fetcher,
    defaultTabs: TABS.map((query) => ({ query })),
    defaultEditorToolsVisibility: false,
  }),
);
