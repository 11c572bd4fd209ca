/** Reads into `head` until `enough` holds or the stream ends. `all` yields `head` and then the rest. */
export async function peek<T>(
  stream: AsyncGenerator<T, void>,
  enough: (head: T[]) => boolean,
): Promise<{ head: T[]; all: AsyncGenerator<T, void> }> {
  const head: T[] = [];
  while (!enough(head)) {
    const next = await stream.next();
    if (next.done) break;
    head.push(next.value);
  }
  // Items are let go once yielded. The heap grows to several times what is live, so large ones would count many times.
  const unread = [...head];
  async function* all(): AsyncGenerator<T, void> {
    try {
      while (unread.length > 0) yield unread.shift() as T;
      yield* stream;
    } finally {
      await stream.return();
    }
  }
  return { head, all: all() };
}

export function totalLength(parts: { length: number }[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}
