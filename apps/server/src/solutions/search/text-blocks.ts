/**
 * Blocks rule out runs of solutions where the trigram index cannot: for a phrase of one or two characters, and for
 * one whose trigrams are everywhere. Searching a block costs far less than reading its solutions. A change to what
 * they hold needs a migration that deletes them.
 */
import { type Db, inserter, prepared, searchBlocks } from "@stepmark/db";
import { max } from "drizzle-orm";
import { byteSearch } from "./byte-search.ts";
import { fold, textAfter } from "./searched-text.ts";

const MOST_CHARACTERS = 64_000;
const MOST_SOLUTIONS = 200;
const ASCII = 128;

/**
 * Mixes each byte with the one before it. `indexOf` stops at every byte that could begin a match, which in plain
 * text may be one in five. Any pair is far rarer.
 */
function mixed(bytes: Buffer): Buffer {
  const result = Buffer.allocUnsafe(Math.max(0, bytes.length - 1));
  for (let at = 0; at < result.length; at++)
    result[at] = (bytes[at] as number) * 109 + (bytes[at + 1] as number);
  return result;
}

/** A character outside ASCII counts as a 0. */
function pairsIn(bytes: Buffer): Buffer {
  const pairs = Buffer.alloc((ASCII * ASCII) / 8);
  let before = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = (bytes[at] as number) < ASCII ? (bytes[at] as number) : 0;
    const pair = before * ASCII + byte;
    pairs[pair >> 3] = (pairs[pair >> 3] as number) | (1 << (pair & 7));
    before = byte;
  }
  return pairs;
}

/** With no second character, whether there is any pair that begins with the first. */
function hasPair(pairs: Buffer, first: number, second?: number): boolean {
  const ofFirst = pairs.subarray((first * ASCII) / 8, ((first + 1) * ASCII) / 8);
  return second === undefined
    ? ofFirst.some(Boolean)
    : (ofFirst.readUInt8(second >> 3) & (1 << (second & 7))) > 0;
}

const highest = prepared((db) =>
  db
    .select({ id: max(searchBlocks.lastId) })
    .from(searchBlocks)
    .prepare(),
);
const insertBlock = inserter(searchBlocks);

export function inBlocksUpTo(db: Db): number {
  return highest(db).get()?.id ?? 0;
}

/** Makes a block of the next solutions, or returns false if none is left. */
export function addBlock(db: Db): boolean {
  const parts = new Set<string>();
  let [firstId, lastId, length] = [0, inBlocksUpTo(db), 0];
  for (let count = 0; count < MOST_SOLUTIONS && length < MOST_CHARACTERS; count++) {
    const next = textAfter(db, lastId);
    if (!next) break;
    firstId ||= next.id;
    lastId = next.id;
    for (const part of next.parts) {
      if (!parts.has(part)) length += part.length;
      parts.add(part);
    }
  }
  if (firstId === 0) return false;
  // No folded phrase has this character, so none matches across two parts.
  const bytes = Buffer.from(`${[...parts].join("\0")}\0`);
  insertBlock(db, { firstId, lastId, pairs: pairsIn(bytes), text: mixed(bytes) });
  return true;
}

type Row = [firstId: number, lastId: number, content: Buffer<ArrayBuffer>];

const following = (column: string): string =>
  `select first_id, last_id, ${column} from search_blocks where last_id >= ? order by last_id`;
const statements = prepared(({ $client }) => ({
  pairs: $client.prepare<[number], Row>(following("pairs")).raw(),
  text: $client.prepare<[number], Row>(following("text")).raw(),
}));

/**
 * A buffer that is sent to a closed port is freed at once, and the next block takes its memory. Left to the
 * collector, a search's blocks would take a third longer to read, and tens of megabytes.
 */
const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Gives a function that looks into the block that holds an id, if one does, and into those that follow it with no
 * gap. The connection cannot write until the caller has left its loop.
 */
export function blockSearch(
  db: Db,
  phrase: string,
): (id: number) => Generator<{ lastId: number; mayHold: boolean }> {
  const bytes = Buffer.from(fold(phrase));
  const isShort = bytes.length <= 2 && bytes.every((byte) => byte < ASCII);
  const holds = isShort
    ? (pairs: Buffer): boolean => hasPair(pairs, bytes.readUInt8(0), bytes[1])
    : byteSearch(mixed(bytes));
  return function* (id) {
    let next = id;
    for (const [firstId, lastId, content] of statements(db)[isShort ? "pairs" : "text"].iterate(id)) {
      if (firstId > next) return;
      const mayHold = holds(content);
      nowhere.postMessage(null, [content.buffer]);
      yield { lastId, mayHold };
      next = lastId + 1;
    }
  };
}
