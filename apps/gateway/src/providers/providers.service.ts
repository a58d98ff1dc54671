import { Injectable, type OnModuleInit } from '@nestjs/common';
import { z } from 'zod';
import { environmentProviders } from '#config/provider-keys';
import { badInput, conflict, quoted } from '#core/errors';
import { callLimits } from '#core/models/limits-input';
import { TESSERACT } from '#core/models/provider';
import { outboundUrl } from '#core/network/outbound-url';
import { between, givenFields, optionalText, validate } from '#core/validation';
import { Broadcasts } from '#queue/broadcasts';
import { isUniqueViolation } from '#storage/database/database';
import { ModelSettingsRepository } from '#storage/providers/model-settings.repository';
import type { ProviderRecord } from '#storage/providers/provider.entity';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { SecretBox } from '#storage/secrets/secret-box';
import { ModelLists } from './model-lists.ts';
import type { CreateProviderInput, UpdateProviderInput } from './provider.types.ts';

const settings = z.object({
  baseUrl: outboundUrl
    .refine(
      (url) => !/[?#]|^[^/]*\/\/[^/]*@/.test(url.replace(/\?api-version=[\w-]+$/, '')),
      'cannot hold a password or a query, since every role can read it. Give a key as `apiKey`',
    )
    .nullish(),
  apiKey: optionalText
    .pipe(
      z
        .string()
        .trim()
        .regex(/^[!-~]+$/, 'must be ASCII with no spaces')
        .nullish(),
    )
    .optional(),
  region: z
    .string()
    .regex(/^[a-z]+(-[a-z]+)+-\d+$/, 'must be an AWS region, such as eu-west-3')
    .nullish(),
  workspaceId: z
    .string()
    .regex(/^[\w-]{1,100}$/, "must be a workspace's id")
    .nullish(),
  ...callLimits,
  tokensPerMinute: between(1, 2_000_000_000).nullish(),
});

const naming = z.object({
  name: z
    .string()
    .regex(/^[\w.-]{1,64}$/, 'can hold only letters, digits, dots, dashes and underscores, up to 64'),
});

@Injectable()
export class ProvidersService implements OnModuleInit {
  constructor(
    private readonly providers: ProviderRepository,
    private readonly models: ModelSettingsRepository,
    private readonly lists: ModelLists,
    private readonly secrets: SecretBox,
    private readonly broadcasts: Broadcasts,
  ) {}

  async onModuleInit(): Promise<void> {
    for (const { name, kind, apiKey } of environmentProviders()) {
      await this.providers.syncFromEnvironment(name, kind, apiKey);
    }
  }

  async create(input: CreateProviderInput): Promise<ProviderRecord> {
    const fields = { ...validate(naming, input), kind: input.kind, ...this.storedSettings(input) };
    this.checkAddress(fields);
    const created = await this.providers.create(fields).catch((error: unknown) => {
      throw isUniqueViolation(error)
        ? conflict(`A provider named ${quoted(fields.name)} exists already.`)
        : error;
    });
    this.announce();
    return created;
  }

  async update(id: string, input: UpdateProviderInput): Promise<ProviderRecord> {
    const present = await this.providers.get(id);
    const changes = this.storedSettings(input);
    const moved = changes.baseUrl !== undefined && changes.baseUrl !== present.baseUrl;
    if (moved || changes.sealedApiKey !== undefined) this.requireOwn(present);
    if (moved && present.sealedApiKey && changes.sealedApiKey === undefined) {
      throw badInput(
        'A stored key is never sent to a changed `baseUrl`. Give `apiKey` again, or null for none.',
      );
    }
    this.checkAddress({ ...present, ...changes });
    const updated = await this.providers.update(id, changes);
    this.announce();
    return updated;
  }

  async delete(id: string): Promise<void> {
    const present = await this.providers.get(id);
    this.requireOwn(present);
    await this.providers.delete(id);
    await this.models.deleteOfProvider(present.name);
    this.announce();
  }

  private announce(): void {
    this.lists.forget();
    this.broadcasts.send('providers-changed');
  }

  private storedSettings(input: UpdateProviderInput): Partial<ProviderRecord> {
    const { apiKey, ...rest } = validate(settings, input);
    return givenFields({ ...rest, sealedApiKey: apiKey && this.secrets.seal(apiKey) });
  }

  private checkAddress({ kind, baseUrl }: Partial<ProviderRecord>): void {
    if (kind === 'OPENAI_COMPATIBLE' && !baseUrl) {
      throw badInput('An OPENAI_COMPATIBLE provider needs a `baseUrl`, such as http://localhost:11434/v1.');
    }
    if (kind === 'AZURE_OPENAI' && !baseUrl) {
      throw badInput('An AZURE_OPENAI provider needs a `baseUrl`, such as https://NAME.openai.azure.com.');
    }
  }

  private requireOwn({ name, fromEnvironment }: ProviderRecord): void {
    if (name === TESSERACT.name)
      throw conflict(`${quoted(name)} is built in. Only its limits can be changed.`);
    if (!fromEnvironment) return;
    throw conflict(
      `${quoted(name)} comes from a key in the environment. Change that variable, or add another provider.`,
    );
  }
}
