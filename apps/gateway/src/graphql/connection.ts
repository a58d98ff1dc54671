import type { Type } from '@nestjs/common';
import { ArgsType, Field, Int, ObjectType } from '@nestjs/graphql';
import { badInput, limitExceeded, quoted } from '#core/errors';
import { LIMITS } from '#core/limits';
import type { Page, PageRequest } from '#storage/database/pages';

@ArgsType()
export class PageArgs {
  @Field(() => Int, { defaultValue: 50, description: `How many to give, up to ${LIMITS.pageSize}.` })
  first!: number;

  @Field(() => String, { nullable: true, description: 'The cursor of the last item already seen.' })
  after?: string | null;
}

@ObjectType({ description: 'Where a page stands in its list.' })
export class PageInfo {
  @Field({ description: 'Whether more follow.' })
  hasNextPage!: boolean;

  @Field({ description: 'Whether this page was asked for after a cursor.' })
  hasPreviousPage!: boolean;

  @Field(() => String, { nullable: true, description: "The first item's cursor." })
  startCursor!: string | null;

  @Field(() => String, { nullable: true, description: "The last item's cursor: the next page's `after`." })
  endCursor!: string | null;
}

export interface Connection<T> {
  edges: { cursor: string; node: T }[];
  nodes: T[];
  pageInfo: PageInfo;
  /** Counted only when it is read. */
  readonly totalCount: Promise<number>;
}

/** Declares the `<name>Connection` and `<name>Edge` types. */
export function connectionType(name: string, node: Type): Type {
  @ObjectType(`${name}Edge`, { description: `One ${name} with its place in the list.` })
  class Edge {
    @Field({ description: 'Pass as `after` to continue from here.' })
    cursor!: string;

    @Field(() => node, { description: 'The item.' })
    node!: unknown;
  }

  @ObjectType(`${name}Connection`, { description: `A page of a list of ${name} items.` })
  class ConnectionOfNodes {
    @Field(() => [Edge], { description: 'The items with their cursors.' })
    edges!: Edge[];

    @Field(() => [node], { description: 'The items.' })
    nodes!: unknown[];

    @Field({ description: 'Where this page stands.' })
    pageInfo!: PageInfo;

    @Field(() => Int, { description: 'How many the whole list holds.' })
    totalCount!: number;
  }
  return ConnectionOfNodes;
}

export function readCursor(cursor: string | null | undefined): number | null {
  if (cursor === null || cursor === undefined) return null;
  if (!/^\d{1,15}$/.test(cursor))
    throw badInput(`${quoted(cursor)} is not a cursor. Use one that this list gave.`);
  return Number(cursor);
}

export function pageRequest({ first, after }: PageArgs): PageRequest {
  if (first < 0) throw badInput('`first` cannot be negative.');
  if (first > LIMITS.pageSize) {
    throw limitExceeded(
      `\`first\` is over the limit of ${LIMITS.pageSize}. Ask for several pages, with \`after\`.`,
    );
  }
  return { first, after: readCursor(after) };
}

/** Reads one page. `keyOf` gives the number that the list is ordered by. */
export async function connect<T>(
  args: PageArgs,
  read: (request: PageRequest) => Promise<Page<T>>,
  keyOf: (item: T) => number,
): Promise<Connection<T>> {
  const request = pageRequest(args);
  const { items, hasNextPage, count } = await read(request);
  const edges = items.map((node) => ({ cursor: String(keyOf(node)), node }));
  const pageInfo = {
    hasNextPage,
    hasPreviousPage: request.after !== null,
    startCursor: edges[0]?.cursor ?? null,
    endCursor: edges.at(-1)?.cursor ?? null,
  };
  let counted: Promise<number> | undefined;
  return {
    edges,
    nodes: items,
    pageInfo,
    get totalCount() {
      return (counted ??= count());
    },
  };
}

export const bySeq = ({ seq }: { seq: number }): number => seq;
