// 3,000 answers through each provider's SDK, against an instant server that speaks its format, and then rescoring them.
import { WIRES } from '../../providers/wires/all.ts';
import { WireServer } from '../../providers/wires/wire.ts';
import { addDataset, addEvaluation, addProvider } from '../../support/scenario.ts';
import { report, timed, timeRun, withStack } from '../support/measure.ts';
import { scaled } from '../support/workload.ts';

export default function adapters() {
  return withStack(async ({ api }) => {
    const datasetIds = [await addDataset(api, scaled(3000))];
    let run;
    for (const wire of WIRES) {
      const server = await new WireServer(wire).start();
      const name = await addProvider(api, server, { ...server.provider, maxConcurrency: 64 });
      run = await timeRun(api, await addEvaluation(api, { datasetIds, models: [`${name}/${wire.model}`] }));
      report(wire.name, run.rate, 'results/s');
      await server.stop();
    }
    const { ms } = await timed(async () => {
      const { id } = await api.ask(
        `mutation { rescoreRun(id: "${run.id}", scorers: [{ kind: CONTAINS }]) { id } }`,
      );
      await api.subscribe(`subscription { runProgress(runId: "${id}") { done } }`).ended;
    });
    report('Rescoring', (1000 * run.total) / ms, 'results/s');
  });
}
