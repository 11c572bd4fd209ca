/**
 * `search_index` is an FTS5 table that knows which solutions hold each run of three characters, and not where.
 * It only narrows a search: `holdsPhrase` reads the text of the rest. Solutions are added in order of id and
 * a trigger removes them, so it holds every solution up to its highest id. A change to what is indexed
 * needs a migration that empties it.
 */
import { type Db, prepared } from "@stepmark/db";
import { fold, textAfter } from "./searched-text.ts";

/** More than this many trigrams of one form of a phrase cost more to look up than they rule out. */
const MOST_TRIGRAMS = 10;
/** The most that one look into the index gives. */
const MOST_CANDIDATES = 500;

/**
 * A folded text is indexed twice. First with each character outside ASCII written three times, so that "∑" or a short
 * Chinese word is long enough to be looked up. Then without its commonest characters, in lower case to keep the two
 * apart: those trigrams span several words, and so rule out most texts that merely have a phrase's words.
 */
function formsOf(folded: string): string[] {
  return [folded.replace(/\P{ASCII}/gu, "$&$&$&"), folded.replace(/[ ETAO]+|\P{ASCII}+/gu, "").toLowerCase()];
}

/** How many ids one look into the index covers. */
const STRETCH = 50_000;

/**
 * A trigram that all the solutions of a stretch are indexed under. A range of ids would not keep a look short:
 * FTS5 goes on past its end until it finds a match.
 */
function markOf(id: number): string {
  return `\x01\x01${String.fromCodePoint(0x10000 + Math.floor(id / STRETCH))}`;
}

const statements = prepared(({ $client }) => ({
  add: $client.prepare("insert into search_index (rowid, text) values (?, ?)"),
  highest: $client.prepare<[], number | null>("select max(id) from search_index_docsize").pluck(),
  matches: $client
    .prepare<[string, bigint, bigint], number>(
      `select rowid from search_index where search_index match ? and rowid >= ? and rowid <= ?
        order by rowid limit ${MOST_CANDIDATES}`,
    )
    .pluck(),
}));

/** Adds the next solution, or returns false if none is left. */
export function addToIndex(db: Db): boolean {
  const next = textAfter(db, indexedUpTo(db));
  if (!next) return false;
  statements(db).add.run(BigInt(next.id), markOf(next.id) + formsOf(next.parts.join("\n")).join(""));
  return true;
}

/** The id up to which every solution, of any project, is in the index. */
export function indexedUpTo(db: Db): number {
  return statements(db).highest.get() ?? 0;
}

function someTrigramsOf(text: string): string[] {
  const characters = [...text];
  const all = [...new Set(characters.slice(2).map((_, at) => characters.slice(at, at + 3).join("")))];
  const stride = Math.ceil(all.length / MOST_TRIGRAMS);
  return all.filter((_, at) => at % stride === 0);
}

/** The index's query for a phrase. Null if the phrase is too short to have one. */
export function queryFor(phrase: string): string | null {
  const trigrams = formsOf(fold(phrase)).flatMap(someTrigramsOf);
  return trigrams.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ") || null;
}

/** The solutions that the index cannot rule out, from the id `first` to `end`, where this look ends. */
export function candidates(db: Db, query: string, first: number): { ids: number[]; end: number } {
  const end = Math.min(first - (first % STRETCH) + STRETCH - 1, indexedUpTo(db));
  // A number is bound as a float, and FTS5 narrows its search only by integers.
  const ids = statements(db).matches.all(`"${markOf(first)}" ${query}`, BigInt(first), BigInt(end));
  return { ids, end: ids[MOST_CANDIDATES - 1] ?? end };
}
