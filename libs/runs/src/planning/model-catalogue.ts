import { Injectable } from '@nestjs/common';
import { Settings } from '#config/settings';
import { badInput, quoted, quotedList } from '#core/errors';
import { type ModelSpec, splitModelName } from '#core/models/model';
import { type PlatformModels, PlatformModelsRepository } from '#storage/providers/platform-models.repository';
import { ProviderRepository } from '#storage/providers/provider.repository';

/** What model names mean at this moment. */
@Injectable()
export class ModelCatalogue {
  constructor(
    private readonly settings: Settings,
    private readonly providers: ProviderRepository,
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
    const known = (await this.providers.all()).map(({ name }) => name);
    const specs = names.map((name): ModelSpec => {
      const { provider, modelId } = splitModelName(name);
      if (!known.includes(provider)) {
        throw badInput(
          `The model ${quoted(name)} names the provider ${quoted(provider)}, which does not exist. ` +
            `Add it with \`createProvider\`. The providers are: ${quotedList(known)}.`,
        );
      }
      return { name, provider, modelId, temperature: null, maxOutputTokens: null, reasoningEffort: null };
    });
    return Object.fromEntries(specs.map((spec) => [spec.name, spec]));
  }
}
