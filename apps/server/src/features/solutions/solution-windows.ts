import type { SolutionFilter } from "@stepmark/core";
import { type Db, prepared } from "@stepmark/db";
import { candidates, indexedUpTo, queryFor } from "../search/search-index.ts";

/** How many solutions one statement looks at. */
const WINDOW = 200;

/** The solutions that may match, up to the id `end`: those listed, or else all after the id `after`. */
type Window = { ids: number[]; end: number } | { after: number; end: number };

const statements = prepared(({ $client }) => ({
  // With any other index, every window would read all the project's solutions in a state.
  following: $client.prepare<[number, number], { first: number | null; last: number }>(
    `select min(id) as first, max(id) as last from
      (select id from solutions indexed by solutions_project where project_id = ? and id > ? order by id limit ${WINDOW})`,
  ),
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
    const { first = null, last = 0 } = following.get(projectId, cursor) ?? {};
    if (first === null) return;
    if (query === null || first > indexedUpTo(db)) {
      yield { after: first - 1, end: last };
      cursor = last;
      continue;
    }
    const { ids: left, end } = candidates(db, query, first);
    const found = new Set(left);
    if (named && named >= first && named <= end) found.add(named);
    yield* inWindows([...found]);
    yield { ids: [], end };
    cursor = end;
  }
}
