import { Injectable } from '@nestjs/common';
import { Settings } from '#config/settings';
import { badInput, quoted, quotedList } from '#core/errors';
import { type ModelSpec, splitModelName } from '#core/models/model';
import { type ModelSettings, specOf, withInherited } from '#core/models/model-settings';
import { type ProviderKind, TESSERACT } from '#core/models/provider';
import { publishedFacts } from '#core/models/published';
import { ModelSettingsRepository } from '#storage/providers/model-settings.repository';
import { type PlatformModels, PlatformModelsRepository } from '#storage/providers/platform-models.repository';
import { ProviderRepository } from '#storage/providers/provider.repository';

export interface KnownModel {
  spec: ModelSpec;
  kind: ProviderKind;
  /** Its own, and those that it has as an alias. */
  settings: ModelSettings;
  configured: boolean;
}

interface State {
  kinds: Map<string, ProviderKind>;
  stored: Map<string, ModelSettings>;
}

async function known(name: string, { kinds, stored }: State): Promise<KnownModel> {
  const { provider, modelId: namedId } = splitModelName(name);
  const kind = kinds.get(provider);
  if (!kind) {
    throw badInput(
      `The model ${quoted(name)} names the provider ${quoted(provider)}, which does not exist. ` +
        `Add it with \`createProvider\`. The providers are: ${quotedList([...kinds.keys()])}.`,
    );
  }
  const own = stored.get(name) ?? {};
  const modelId = own.modelId ?? namedId;
  if (kind === 'TESSERACT' && !TESSERACT.models.includes(modelId)) {
    throw badInput(`There is no model ${quoted(name)}. The OCR engine has ${quotedList(TESSERACT.models)}.`);
  }
  const settings = withInherited(own, stored.get(`${provider}/${modelId}`));
  const spec = specOf(name, kind, settings, await publishedFacts(kind, modelId));
  return { spec, kind, settings, configured: stored.has(name) };
}

/** What model names mean at this moment. */
@Injectable()
export class ModelCatalogue {
  constructor(
    private readonly settings: Settings,
    private readonly providers: ProviderRepository,
    private readonly models: ModelSettingsRepository,
    private readonly platform: PlatformModelsRepository,
  ) {}

  /** An admin's choice, else the environment's. */
  async platformModels(): Promise<PlatformModels> {
    const { defaultModel, judgeModel } = await this.platform.read();
    return {
      defaultModel: defaultModel ?? this.settings.env.ASSAY_DEFAULT_MODEL ?? null,
      judgeModel: judgeModel ?? this.settings.env.ASSAY_JUDGE_MODEL ?? null,
    };
  }

  /** The settings of each model, by name. Refuses a name whose provider does not exist. */
  async resolve(names: readonly string[]): Promise<Record<string, ModelSpec>> {
    return Object.fromEntries((await this.describe(names)).map(({ spec }) => [spec.name, spec]));
  }

  async describe(names: readonly string[]): Promise<KnownModel[]> {
    const state = await this.state();
    return Promise.all(names.map((name) => known(name, state)));
  }

  async describeOne(name: string): Promise<KnownModel> {
    return known(name, await this.state());
  }

  private async state(): Promise<State> {
    const kinds = new Map((await this.providers.all()).map(({ name, kind }) => [name, kind]));
    return { kinds, stored: await this.models.all() };
  }
}
