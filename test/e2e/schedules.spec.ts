import { useProvider } from '../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import { addDataset, addEvaluation, addProvider, settledRun, startRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay({ runners: 2 });
const { api } = assay;
const provider = useProvider();
let models;
beforeAll(async () => (models = [`${await addProvider(api, provider)}/m`]));

const YEARLY = { cron: '0 6 1 7 *', timeZone: 'Asia/Tokyo' };
const schedule = (id, input) =>
  api.ask(
    'mutation ($id: ID!, $input: ScheduleInput) { setSchedule(evaluationId: $id, schedule: $input) { schedule { nextRunAt } } }',
    { id, input },
  );
const runsOf = async (id) => (await api.ask(`{ runs(evaluationId: "${id}") { nodes { id } } }`)).nodes;

/** As if Assay had been down for some years' due times. Gives the schedule once it has moved on. */
async function fallBehind(id, years) {
  await assay.sql(
    `UPDATE schedules SET next_run_at = next_run_at - $2 * interval '1 year' WHERE evaluation_id = $1`,
    [id, years],
  );
  return eventually(async () => {
    const now = (await api.ask(`{ evaluation(id: "${id}") { schedule { nextRunAt lastProblem } } }`))
      .schedule;
    return Date.parse(now.nextRunAt) > Date.now() && now;
  });
}

it('shows the next time in its zone, catches up once however many runners there are, and can be removed', async () => {
  const id = await addEvaluation(api, { models });
  const { nextRunAt } = (await schedule(id, YEARLY)).schedule;
  expect(nextRunAt).toMatch(/-06-30T21:00:00/);
  expect(await fallBehind(id, 3)).toEqual({ nextRunAt, lastProblem: null });
  const runs = await runsOf(id);
  expect(runs).toHaveLength(1);
  expect((await settledRun(api, runs[0].id)).status).toBe('COMPLETED');
  expect(await schedule(id, null)).toEqual({ schedule: null });
});

it('skips a due time while a run is going, but not for a paused one', async () => {
  provider.script = () => undefined;
  const id = await addEvaluation(api, { models });
  await schedule(id, YEARLY);
  const going = await startRun(api, id);
  expect((await fallBehind(id, 1)).lastProblem).toMatch(/skipped/);
  expect(await runsOf(id)).toHaveLength(1);

  await api.ask(`mutation { pauseRun(id: "${going}") { id } }`);
  expect((await fallBehind(id, 2)).lastProblem).toBeNull();
  expect(await runsOf(id)).toHaveLength(2);
});

it('says why a due run was refused', async () => {
  const dataset = await addDataset(api, 1);
  const id = await addEvaluation(api, { models, datasetIds: [dataset] });
  await schedule(id, YEARLY);
  await api.ask(`mutation { deleteDataset(id: "${dataset}") }`);
  expect((await fallBehind(id, 1)).lastProblem).toMatch(/has no dataset/);
});

it('refuses a budget on a model with no price', async () => {
  const refused = await refusalOf(
    schedule(await addEvaluation(api, { models }), { ...YEARLY, budgetUsd: 1 }),
  );
  expect(refused).toEqual(refusal('BAD_USER_INPUT', /price/));
});
