import TinyQueue from "tinyqueue";
import type { Id } from "../by-problem.ts";

interface Entry<Item> {
  item: Item;
  score: number;
}

/** Keeps the `count` items of highest score. The lower id wins a tie, so the input order does not matter. */
export function topK<Item extends { id: Id }>(
  count: number,
): { offer(item: Item, score: number): void; best(): Item[] } {
  const worstFirst = (a: Entry<Item>, b: Entry<Item>): number => {
    if (a.score !== b.score) return a.score < b.score ? -1 : 1;
    return a.item.id > b.item.id ? -1 : 1;
  };
  const heap = new TinyQueue<Entry<Item>>([], worstFirst);
  return {
    offer(item, score) {
      const entry = { item, score };
      const worst = heap.peek();
      if (heap.length >= count) {
        if (!worst || worstFirst(entry, worst) < 0) return;
        heap.pop();
      }
      heap.push(entry);
    },
    best: () => heap.data.toSorted((a, b) => worstFirst(b, a)).map(({ item }) => item),
  };
}
