export type Id = number | string;

/** Groups rows by problem. Each problem's rows must be consecutive. */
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
