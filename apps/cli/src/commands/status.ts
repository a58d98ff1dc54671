import { counted } from '#core/figures';
import { hasEnded } from '#core/plans/run-status';
import { Api } from '../api/client.ts';
import { namedServer } from '../api/connect.ts';
import { accessTo, localFolder } from '../api/local-server.ts';
import { EXIT } from '../exit.ts';
import { RunsDocument, StatusDocument } from '../generated/api.ts';
import { runList } from '../output/run-list.ts';
import { fact, print } from '../output/terminal.ts';

const RUNS_SEARCHED = 50;

async function describe(api: Api, where: string[] = []): Promise<void> {
  const { providers, platformModels, datasets, evaluations } = await api.ask(StatusDocument, {});
  const { runs } = await api.ask(RunsDocument, { first: RUNS_SEARCHED });
  const holdings = [
    counted(datasets.totalCount, 'dataset'),
    counted(evaluations.totalCount, 'evaluation'),
    counted(runs.totalCount, 'run'),
  ];
  print(
    fact('Server', `${api.url} is running`),
    ...where,
    fact('Holds', holdings.join(', ')),
    fact('Providers', providers.map(({ name }) => name).join(', ') || 'none'),
    fact('Default', platformModels.defaultModel ?? 'no model'),
    fact('Judge', platformModels.judgeModel ?? 'no model'),
  );
  const unfinished = runs.nodes.filter((run) => !hasEnded(run.status));
  if (unfinished.length > 0) print('', ...runList(unfinished));
}

/** The one command that never starts the local stack. */
export async function status(): Promise<number | void> {
  const named = namedServer(AbortSignal.timeout(30_000));
  if (named) return describe(named);
  const folder = localFolder();
  const access = accessTo(folder);
  const data = fact('Data', folder.root);
  if (access) return describe(new Api(access.url, access.adminKey, AbortSignal.timeout(30_000)), [data]);
  print(
    fact('Server', folder.holder() ? 'starting or stopping' : 'not running. `assay start` starts it.'),
    data,
  );
  return EXIT.fail;
}
