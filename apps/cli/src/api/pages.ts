interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Every node of a connection, fetched a page at a time. */
export async function* nodesOf<Node>(
  pageAfter: (after: string | null) => Promise<Page<Node> | undefined>,
): AsyncGenerator<Node> {
  for (let after: string | null = null; ;) {
    const page: Page<Node> | undefined = await pageAfter(after);
    yield* page?.nodes ?? [];
    if (!page?.pageInfo.hasNextPage) return;
    after = page.pageInfo.endCursor;
  }
}
