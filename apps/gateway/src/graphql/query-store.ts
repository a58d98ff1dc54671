import type { DocumentStore } from '@apollo/server';
import { type DocumentNode, Kind, OperationTypeNode } from 'graphql';
import { LRUCache } from 'lru-cache';

const KEPT_CHARS = { each: 8000, all: 100_000 };

const isMutation = ({ definitions }: DocumentNode): boolean =>
  definitions.some(
    (node) => node.kind === Kind.OPERATION_DEFINITION && node.operation === OperationTypeNode.MUTATION,
  );

/** Spares a repeated query its validation. Mutations may hold secrets, and so are not kept. */
export function queryStore(): DocumentStore {
  const kept = new LRUCache<string, DocumentNode>({
    maxSize: KEPT_CHARS.all,
    maxEntrySize: KEPT_CHARS.each,
    sizeCalculation: ({ loc }) => loc?.source.body.length ?? KEPT_CHARS.all,
  });
  return {
    get: async (key) => kept.get(key),
    async set(key, document): Promise<void> {
      if (!isMutation(document)) kept.set(key, document);
    },
    delete: async (key) => kept.delete(key),
  };
}
