import { Injectable } from '@nestjs/common';
import { deliveryOf } from '#core/attachments/delivery';
import type { Part } from '#core/models/messages';
import type { Delivery, ModelSpec } from '#core/models/model';
import { isOutage } from '#storage/database/database';
import { isStoreOutage } from '#storage/objects/object-store';
import { patiently } from '../patiently.ts';
import { AttachmentReader } from './attachment-reader.ts';
import { ByteBudget } from './byte-budget.ts';

const BYTES_PER_PROVIDER = 24 * 1024 * 1024;

const isEitherOutage = (error: unknown): boolean => isStoreOutage(error) || isOutage(error);

/** Gives a model an entry's files, in the form that it takes. */
@Injectable()
export class Attachments {
  /** One for each provider, so that a slow provider's backlog holds up no other. */
  private readonly budgets = new Map<string, ByteBudget>();

  constructor(private readonly reader: AttachmentReader) {}

  /**
   * Calls `use` with the files as message parts, and with a delivery for each file. Their bytes count against the
   * cap until it settles, so calls must not be nested. Throws a CallError, 'unsupported' where the model cannot take
   * a file. An outage of a store is waited out.
   */
  async withParts<T>(
    attachmentIds: readonly string[],
    model: ModelSpec,
    signal: AbortSignal,
    use: (parts: Part[], deliveries: Delivery[]) => Promise<T>,
  ): Promise<T> {
    if (attachmentIds.length === 0) return use([], []);
    const documents = await patiently(() => this.reader.describe(attachmentIds), signal);
    const files = documents.map((document) => ({ document, delivery: deliveryOf(document, model) }));
    const weight = files.reduce((sum, file) => sum + this.reader.weightOf(file), 0);

    return this.budgetOf(model).hold(weight, signal, async () => {
      const parts: Part[] = [];
      for (const file of files) {
        parts.push(...(await patiently(() => this.reader.partsOf(file), signal, isEitherOutage)));
      }
      return use(
        parts,
        files.map(({ delivery }) => delivery),
      );
    });
  }

  private budgetOf({ provider }: ModelSpec): ByteBudget {
    const budget = this.budgets.get(provider) ?? new ByteBudget(BYTES_PER_PROVIDER);
    this.budgets.set(provider, budget);
    return budget;
  }
}
