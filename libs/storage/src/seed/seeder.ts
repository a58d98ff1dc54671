import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { AgentRepository } from '../agents/agent.repository.ts';
import { Database } from '../database/database.ts';
import { DocumentStore } from '../documents/document-store.ts';
import { EvaluationRepository } from '../evaluations/evaluation.repository.ts';
import { isStoreOutage, ObjectStore } from '../objects/object-store.ts';
import { BenchmarkDataset, type StoredBenchmark } from './benchmark-dataset.ts';
import { benchmarkEvaluation, TRANSCRIBER } from './built-ins.ts';
import { type AppliedSeed, SeedRepository } from './seed.repository.ts';
import { fingerprintOf, isOutdated, type Seed, type SeedFile } from './seed.ts';

const holds = (present: StoredBenchmark | null, { sha256 }: SeedFile): boolean =>
  present?.entries.some(({ file }) => file?.sha256 === sha256) ?? false;

const hasDocuments = (present: StoredBenchmark | null): boolean =>
  present?.entries.every(({ file }) => file) ?? false;

/** Brings the built-in dataset, agent and evaluation up to date. docs/ocr-benchmark.md has the rules. */
@Injectable()
export class Seeder {
  constructor(
    private readonly db: Database,
    private readonly seeds: SeedRepository,
    private readonly dataset: BenchmarkDataset,
    private readonly agents: AgentRepository,
    private readonly evaluations: EvaluationRepository,
    private readonly store: DocumentStore,
    private readonly objects: ObjectStore,
  ) {}

  /** The store is dealt with first, so that no replica holds the lock while it waits for one that hangs. */
  async apply(seed: Seed): Promise<void> {
    const stored = await this.tryToStore(seed);
    await this.db.transaction(async () => {
      await this.seeds.takeTurn();
      const history = await this.seeds.history();
      if (isOutdated(seed, history))
        log.info('A newer release has seeded the OCR benchmark, so it stays as it is');
      else await this.syncDataset(seed, stored, history[0]);

      const agentId = (await this.seeds.builtInId('agents')) ?? (await this.agents.create(TRANSCRIBER)).id;
      const dataset = await this.dataset.read();
      if (!dataset || !hasDocuments(dataset)) return;
      await this.seeds.supersedeRunsBefore(dataset);
      if (await this.seeds.builtInId('evaluations')) return;
      await this.evaluations.create(benchmarkEvaluation(dataset.id, agentId));
    });
  }

  private async syncDataset(seed: Seed, stored: boolean, latest: AppliedSeed | undefined): Promise<void> {
    const present = await this.dataset.read();
    const withDocuments = stored || seed.entries.every(({ file }) => holds(present, file));
    if (hasDocuments(present) && !withDocuments) return;

    const wanted = withDocuments ? seed.entries : seed.entries.map(({ cells }) => ({ cells }));
    const unchanged = present !== null && fingerprintOf(present.entries) === fingerprintOf(wanted);
    if (unchanged && latest?.version === seed.version && latest.fingerprint === seed.fingerprint) return;
    if (!unchanged && present && (await this.seeds.hasRunInProgress(present.id))) {
      return log.info('The OCR benchmark is being run, so it will be updated at the next start');
    }
    const { id, version } = unchanged ? present : await this.dataset.write(present, seed, withDocuments);
    await this.seeds.record(id, { ...seed, datasetVersion: version, hasDocuments: withDocuments });
    log.info({ version: seed.version, withDocuments }, 'Seeded the OCR benchmark');
  }

  /** Whether all the seed's documents are now in the store. A store that keeps answering is given the time it takes. */
  private async tryToStore(seed: Seed): Promise<boolean> {
    try {
      await this.storeFiles(seed, await this.dataset.read());
      return true;
    } catch (err) {
      if (!isStoreOutage(err)) throw err;
      log.warn({ err }, "The OCR benchmark's documents could not be stored. The next start will try again");
      return false;
    }
  }

  private async storeFiles(seed: Seed, present: StoredBenchmark | null): Promise<void> {
    for (const { file } of seed.entries) {
      // Bytes that an entry refers to are safe from the sweep, so a look is enough and nothing is written.
      if (holds(present, file) && (await this.objects.has(file.sha256))) continue;
      await this.store.keep(file.sha256, file.path);
    }
  }
}
