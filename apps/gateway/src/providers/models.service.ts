import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { badInput, quotedList } from '#core/errors';
import { isModelId, splitModelName } from '#core/models/model';
import { type ProviderKind, TESSERACT } from '#core/models/provider';
import { between, givenFields, validate } from '#core/validation';
import { type KnownModel, ModelCatalogue } from '#runs/planning/model-catalogue';
import { type ModelChanges, ModelSettingsRepository } from '#storage/providers/model-settings.repository';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { ModelLists } from './model-lists.ts';
import type { ProviderTest } from './provider.types.ts';
import type { ConfigureModelInput, Model } from './model.types.ts';

const price = between(0, 1_000_000).nullish();

const settings = z.object({
  modelId: z
    .string()
    .refine(isModelId, "must be the provider's own id for a model, with no spaces")
    .nullish(),
  temperature: between(0, 2).nullish(),
  reasoningEffort: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^([a-z_]{1,20}|\d{1,7})$/, 'must be a level, such as "low", or a number of tokens')
    .nullish(),
  maxOutputTokens: between(1, 10_000_000).nullish(),
  contextWindow: between(1, 1_000_000_000).nullish(),
  vision: z.boolean().nullish(),
  pdfDelivery: z.enum(['NATIVE_PDF', 'EXTRACTED_TEXT', 'IMAGE']).nullish(),
  api: z.enum(['CHAT', 'RESPONSES']).nullish(),
  inputUsdPerMillion: price,
  outputUsdPerMillion: price,
  cachedInputUsdPerMillion: price,
  cacheWriteUsdPerMillion: price,
});

function checkFit(kind: ProviderKind, changes: ModelChanges): void {
  if (changes.api && ['ANTHROPIC', 'GEMINI', 'BEDROCK'].includes(kind)) {
    throw badInput(`\`api\` chooses between OpenAI's APIs, and a ${kind} provider speaks neither.`);
  }
  if (kind !== 'TESSERACT') return;
  throw badInput(`The OCR engine has no settings. Its models are ${quotedList(TESSERACT.models)}.`);
}

function modelOf({ spec, settings: own, configured }: KnownModel): Model {
  return {
    ...spec,
    configured,
    inputUsdPerMillion: spec.price?.input ?? own.inputUsdPerMillion,
    outputUsdPerMillion: spec.price?.output ?? own.outputUsdPerMillion,
    cachedInputUsdPerMillion: spec.price?.cacheRead ?? own.cachedInputUsdPerMillion,
    cacheWriteUsdPerMillion: spec.price?.cacheWrite ?? own.cacheWriteUsdPerMillion,
  };
}

@Injectable()
export class ModelsService {
  constructor(
    private readonly catalogue: ModelCatalogue,
    private readonly repository: ModelSettingsRepository,
    private readonly providers: ProviderRepository,
    private readonly lists: ModelLists,
  ) {}

  private async describe(names: readonly string[]): Promise<Model[]> {
    return (await this.catalogue.describe(names)).map(modelOf);
  }

  async get(name: string): Promise<Model> {
    return modelOf(await this.catalogue.describeOne(name));
  }

  async all(only?: string | null): Promise<Model[]> {
    const providers = (await this.providers.all())
      .map(({ name }) => name)
      .filter((name) => name === (only ?? name));
    const listed = await Promise.all(providers.map((name) => this.lists.recentNames(name)));
    const configured = [...(await this.repository.all()).keys()].filter((name) =>
      providers.includes(splitModelName(name).provider),
    );
    return this.describe([...new Set([...configured, ...listed.flat()])].toSorted());
  }

  async test(providerId: string): Promise<ProviderTest> {
    const { names, error } = await this.lists.ask((await this.providers.get(providerId)).name);
    return { ok: error === null, error, models: await this.describe(names) };
  }

  async configure(input: ConfigureModelInput): Promise<Model> {
    const changes = givenFields(validate(settings, input));
    checkFit((await this.catalogue.describeOne(input.name)).kind, changes);
    await this.repository.merge(input.name, changes);
    return this.get(input.name);
  }

  async reset(name: string): Promise<Model> {
    await this.catalogue.describeOne(name);
    await this.repository.delete(name);
    return this.get(name);
  }
}
