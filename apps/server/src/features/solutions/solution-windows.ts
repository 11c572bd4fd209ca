import type { SolutionFilter } from "@stepmark/core";
import { type Db, prepared } from "@stepmark/db";
import { candidates, indexedUpTo, queryFor } from "../search/search-index.ts";

/** How many solutions one statement looks at. */
const WINDOW = 200;
/** How many ids one look into the search index covers. */
const STRETCH = 10_000;

/** Some solutions that may match. None that is left out, up to the id `end`, can. */
interface Window {
  ids: number[];
  end: number;
}

const statements = prepared(({ $client }) => ({
  // With any other index, every window would read all the project's solutions in a state.
  following: $client
    .prepare<[number, number, number], number>(
      "select id from solutions indexed by solutions_project where project_id = ? and id > ? order by id limit ?",
    )
    .pluck(),
  ofSameProblem: $client
    .prepare<[number, number], number>(
      "select id from solutions where problem_id = (select problem_id from solutions where id = ?) and id > ?",
    )
    .pluck(),
  ofSample: $client
    .prepare<[number, string], number | null>(
      "select solution_id from samples where project_id = ? and key = ?",
    )
    .pluck(),
}));

function* inWindows(ids: number[]): Generator<Window> {
  ids.sort((a, b) => a - b);
  for (let from = 0; from < ids.length; from += WINDOW) {
    const some = ids.slice(from, from + WINDOW);
    yield { ids: some, end: some.at(-1) as number };
  }
}

/** The solutions after an id that are worth checking against a filter, in import order. */
export function* solutionWindows(
  db: Db,
  projectId: number,
  { ids, attemptsAt, q }: SolutionFilter,
  after: number,
): Generator<Window> {
  if (ids) return yield* inWindows([...new Set(ids.split(",").map(Number))].filter((id) => id > after));
  const { following, ofSameProblem, ofSample } = statements(db);
  if (attemptsAt !== undefined) return yield* inWindows(ofSameProblem.all(attemptsAt, after));
  const query = q ? queryFor(q) : null;
  const named = q ? ofSample.get(projectId, q) : null;
  for (let cursor = after; ; ) {
    const next = following.all(projectId, cursor, WINDOW);
    const [first, last] = [next[0], next.at(-1)];
    if (first === undefined || last === undefined) return;
    const end = Math.min(first + STRETCH, query === null ? 0 : indexedUpTo(db));
    if (query === null || end < first) {
      yield { ids: next, end: last };
      cursor = last;
      continue;
    }
    const found = new Set(candidates(db, query, first - 1, end));
    if (named && named >= first && named <= end) found.add(named);
    yield* inWindows([...found]);
    yield { ids: [], end };
    cursor = end;
  }
}
