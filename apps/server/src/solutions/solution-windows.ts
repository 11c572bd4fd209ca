import type { SolutionFilter } from "@stepmark/core";
import { type Db, prepared } from "@stepmark/db";
import { candidates, indexedUpTo, queryFor } from "./search/search-index.ts";

/** The solutions that one statement checks, up to the id `end`: those listed, or else all after the id `after`. */
export type Window = { ids: number[]; end: number } | { after: number; end: number };

/** How many solutions one statement looks at. */
const WINDOW = 200;

const statements = prepared(({ $client }) => ({
  following: $client
    .prepare<[number, number], number>(
      "select id from solutions indexed by solutions_project where project_id = ? and id > ? order by id limit 1",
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
    const first = following.get(projectId, cursor);
    if (first === undefined) return;
    if (query === null || first > indexedUpTo(db)) {
      cursor = first - 1 + WINDOW;
      yield { after: first - 1, end: cursor };
      continue;
    }
    const { ids: matches, end } = candidates(db, query, first);
    const found = new Set(matches);
    if (named && named >= first && named <= end) found.add(named);
    yield* inWindows([...found]);
    cursor = end;
    yield { ids: [], end };
  }
}
