import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { addEvaluation, addProvider, runToEnd, startRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const { api } = useAssay();
const provider = useProvider();
let models;
beforeAll(async () => (models = [`${await addProvider(api, provider)}/m`]));

const progressOf = (id) =>
  api.subscribe(`subscription { runProgress(runId: "${id}") { status done total } }`);

it('reports progress at once, then as it changes, and ends with the run', async () => {
  const gate = Promise.withResolvers<void>();
  provider.script = async (call) => (call.prompt === 'q3' ? gate.promise.then(() => 'a3') : knowItAll(call));
  const id = await startRun(api, await addEvaluation(api, { models }));
  const progress = progressOf(id);
  await eventually(() => progress.items.at(-1)?.done === 2);
  gate.resolve();
  expect(await progress.ended).toBeUndefined();
  expect(progress.items.at(-1)).toEqual({ status: 'COMPLETED', done: 3, total: 3 });

  const late = progressOf(id);
  await late.ended;
  expect(late.items).toEqual([{ status: 'COMPLETED', done: 3, total: 3 }]);
});

it('tells each of a crowd of subscribers the count, and the end', async () => {
  const gates = { q2: Promise.withResolvers<void>(), q3: Promise.withResolvers<void>() };
  provider.script = async (call) => {
    await gates[call.prompt]?.promise;
    return knowItAll(call);
  };
  const id = await startRun(api, await addEvaluation(api, { models }));
  const crowd = Array.from({ length: 400 }, () => progressOf(id));
  const allSee = (done) => eventually(() => crowd.every(({ items }) => items.at(-1)?.done === done));
  await allSee(1);
  gates.q2.resolve();
  await allSee(2);
  gates.q3.resolve();
  await Promise.all(crowd.map(({ ended }) => ended));
  expect(new Set(crowd.map(({ items }) => items.at(-1).status))).toEqual(new Set(['COMPLETED']));
});

it('refuses to follow a run that does not exist', async () => {
  expect(await progressOf('nope').ended).toMatchObject([{ extensions: { code: 'NOT_FOUND' } }]);
});

it("replays an evaluation's events from a cursor, then carries on live, however its runs end", async () => {
  const evaluation = await addEvaluation(api, { models });
  const first = await runToEnd(api, evaluation);
  await runToEnd(api, await addEvaluation(api, { models }));
  const events = api.subscribe(`subscription {
    runCompleted(evaluationId: "${evaluation}", after: "0") { runId status summaries { meanScore } run { id } }
  }`);
  await eventually(() => events.items.length === 1);

  provider.script = () => undefined;
  const second = await startRun(api, evaluation);
  await api.ask(`mutation { cancelRun(id: "${second}") { id } }`);

  await eventually(() => events.items.length === 2);
  await events.close();
  expect(events.items).toEqual([
    { runId: first.id, status: 'COMPLETED', summaries: [{ meanScore: 1 }], run: { id: first.id } },
    { runId: second, status: 'CANCELLED', summaries: [{ meanScore: null }], run: { id: second } },
  ]);
});
