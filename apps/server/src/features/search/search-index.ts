/**
 * `search_index` is an FTS5 table that knows which solutions hold each run of three characters, and not where.
 * It only rules solutions out: `holdsPhrase` reads the text of the rest. Solutions are added in order of id and
 * a trigger removes them, so it holds every solution up to its highest id. A change to what is indexed
 * needs a migration that empties it.
 */
import { type Step, stepText } from "@stepmark/core";
import { type Db, prepared } from "@stepmark/db";

/** More than this many trigrams of one form of a phrase cost more to look up than they rule out. */
const MOST_TRIGRAMS = 10;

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

/**
 * A text is indexed twice: folded, and again without its commonest characters, in lower case to keep the two
 * apart. The second form's trigrams span several words, and so rule out most texts that merely have a phrase's words.
 */
function formsOf(text: string): string[] {
  const folded = fold(text);
  return [folded, folded.replace(/[ ETAO]+|\P{ASCII}+/gu, "").toLowerCase()];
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
      "select rowid from search_index where search_index match ? and rowid >= ? and rowid <= ? order by rowid",
    )
    .pluck(),
}));

export function addToIndex(db: Db, solutionId: number, problem: string, steps: readonly Step[]): void {
  statements(db).add.run(
    BigInt(solutionId),
    markOf(solutionId) + formsOf([problem, ...steps.map(stepText)].join("\n")).join(""),
  );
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
  const trigrams = formsOf(phrase).flatMap(someTrigramsOf);
  return trigrams.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ") || null;
}

/** The solutions that the index cannot rule out, from the id `first` to `end`, where its stretch or the index ends. */
export function candidates(db: Db, query: string, first: number): { ids: number[]; end: number } {
  const end = Math.min(first - (first % STRETCH) + STRETCH - 1, indexedUpTo(db));
  // A number is bound as a float, and FTS5 narrows its search only by integers.
  return { ids: statements(db).matches.all(`"${markOf(first)}" ${query}`, BigInt(first), BigInt(end)), end };
}
