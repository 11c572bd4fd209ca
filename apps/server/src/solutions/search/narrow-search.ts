import type { Db } from "@stepmark/db";
import { candidates, indexedUpTo, MOST_CANDIDATES, queryFor } from "./search-index.ts";
import { blockSearch } from "./text-blocks.ts";

/** The solutions that may match, up to the id `end`: those listed, or else all after the id `after`. */
export type Window = { ids: number[]; end: number } | { after: number; end: number };

/** Where the index leaves more than one solution in this many, blocks are quicker. */
const DENSE = 12;
/** For how many ids they then take its place: twice as many, each time that it again leaves too many. */
const BY_BLOCKS = 10_000;
const BLOCKS_AT_ONCE = 16;
/** A phrase that is in this many blocks running is not worth looking for in those of the next ids. */
const COMMON = { blocks: 8, ids: 2000 };

/**
 * Gives a function that rules out what it can from an id on, by the index or by blocks, or else returns null.
 * Call it with rising ids.
 */
export function narrowSearch(db: Db, phrase: string): (first: number) => Window | null {
  const query = queryFor(phrase);
  const lookInto = blockSearch(db, phrase);
  let [byBlocksUpTo, byBlocksFor, commonUpTo, running] = [0, BY_BLOCKS, 0, 0];

  function byIndex(first: number): Window | null {
    if (query === null || first <= byBlocksUpTo || first > indexedUpTo(db)) return null;
    const left = candidates(db, query, first);
    const [from = first] = left.ids;
    if (left.ids.length < MOST_CANDIDATES || left.end - from > DENSE * MOST_CANDIDATES) {
      byBlocksFor = BY_BLOCKS;
      return left;
    }
    byBlocksUpTo = from + byBlocksFor;
    byBlocksFor *= 2;
    return from > first ? { ids: [], end: from - 1 } : null;
  }

  function byBlocks(first: number): Window | null {
    let [end, count] = [first - 1, 0];
    for (const block of lookInto(first)) {
      if (block.mayHold && count > 0) break;
      running = block.mayHold ? running + 1 : 0;
      if (running >= COMMON.blocks) commonUpTo = block.lastId + COMMON.ids;
      if (block.mayHold) return { after: end, end: block.lastId };
      end = block.lastId;
      if (++count === BLOCKS_AT_ONCE) break;
    }
    return end < first ? null : { ids: [], end };
  }

  return (first) => (first <= commonUpTo ? null : (byIndex(first) ?? byBlocks(first)));
}
