export type Id = number | string;

/** Rows that come ordered by problem, one problem's at a time. */
export function* byProblem<Row extends { problemId: Id }>(rows: Iterable<Row>): Generator<[Row, ...Row[]]> {
  const seen = new Set<Id>();
  let group: [Row, ...Row[]] | undefined;
  for (const row of rows) {
    if (group?.[0].problemId === row.problemId) {
      group.push(row);
      continue;
    }
    if (seen.has(row.problemId)) throw new Error(`The rows of problem ${row.problemId} are not together.`);
    seen.add(row.problemId);
    if (group) yield group;
    group = [row];
  }
  if (group) yield group;
}
