/**
 * `search_index` is an FTS5 table that knows which solutions hold each run of three characters, and not where.
 * It only rules solutions out: `holdsPhrase` reads the text of the rest. Solutions are added in order of id and
 * a trigger removes them, so it holds every solution up to its highest id.
 */
import { type Step, stepText } from "@stepmark/core";
import { type Db, prepared } from "@stepmark/db";

/** More than this many of a phrase's trigrams cost more to look up than they rule out. */
const MOST_TRIGRAMS = 24;

/**
 * Maps each character on its own, so a text that holds a phrase still does afterwards. Going through lower
 * case joins all that a case-blind pattern takes as one, such as K and the kelvin sign. A character outside
 * ASCII is written three times, so that "∑" or a short Chinese word is long enough to be looked up.
 */
export function fold(text: string): string {
  return text
    .toLowerCase()
    .toUpperCase()
    .replaceAll("\0", " ")
    .replace(/\P{ASCII}/gu, "$&$&$&");
}

const statements = prepared(({ $client }) => ({
  add: $client.prepare("insert into search_index (rowid, text) values (?, ?)"),
  highest: $client.prepare<[], number | null>("select max(id) from search_index_docsize").pluck(),
  matches: $client
    .prepare<[string, bigint, bigint], number>(
      "select rowid from search_index where search_index match ? and rowid > ? and rowid <= ? order by rowid",
    )
    .pluck(),
}));

export function addToIndex(db: Db, solutionId: number, problem: string, steps: readonly Step[]): void {
  statements(db).add.run(BigInt(solutionId), fold([problem, ...steps.map(stepText)].join("\n")));
}

/** The id up to which every solution, of any project, is in the index. */
export function indexedUpTo(db: Db): number {
  return statements(db).highest.get() ?? 0;
}

/** The index's query for a phrase. Null if the phrase is too short to have one. */
export function queryFor(phrase: string): string | null {
  const characters = [...fold(phrase)];
  const trigrams = [...new Set(characters.slice(2).map((_, at) => characters.slice(at, at + 3).join("")))];
  if (trigrams.length === 0) return null;
  const stride = Math.ceil(trigrams.length / MOST_TRIGRAMS);
  return trigrams
    .filter((_, at) => at % stride === 0)
    .map((trigram) => `"${trigram.replaceAll('"', '""')}"`)
    .join(" ");
}

/** The solutions in a range of ids that the index cannot rule out. */
export function candidates(db: Db, query: string, after: number, upTo: number): number[] {
  // A number is bound as a float, and FTS5 narrows its search only by integers.
  return statements(db).matches.all(query, BigInt(after), BigInt(upTo));
}
