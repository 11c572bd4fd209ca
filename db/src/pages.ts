/** Walks a query in order of `id`, a page at a time, so that memory stays flat. */
export function* inPages<T extends { id: number }>(page: (afterId: number) => T[]): Generator<T> {
  let afterId = 0;
  for (;;) {
    const rows = page(afterId);
    const last = rows.at(-1);
    if (!last) return;
    yield* rows;
    afterId = last.id;
  }
}
