/** Decisions about many solutions. They are stored at once, and carried out after the request, in short batches. */
import {
  annotations,
  assignments,
  changeRequests,
  type Db,
  inserter,
  pendingChanges,
  prepared,
  type SolutionChange,
  solutions,
  visible,
} from "@stepmark/db";
import { asc, desc, eq, type SQL, sql } from "drizzle-orm";

export const SOLUTIONS_PER_REQUEST = 1000;

const insertRequest = inserter(changeRequests);
const oldestRequest = prepared((db) =>
  db.select().from(changeRequests).orderBy(changeRequests.id).limit(1).prepare(),
);

/** Decides a change to these solutions. With no change, only their state is recomputed. */
export function requestChangesTo(
  db: Db,
  projectId: number,
  ids: readonly number[],
  change: SolutionChange,
): void {
  for (let from = 0; from < ids.length; from += SOLUTIONS_PER_REQUEST) {
    const scope = ids.slice(from, from + SOLUTIONS_PER_REQUEST);
    insertRequest(db, { projectId, firstId: Math.min(...scope), lastId: Math.max(...scope), scope, change });
  }
}

/** The same for the solutions of one project that match, which an index should find. Returns their number. */
export function requestChanges(db: Db, where: SQL | undefined, change: SolutionChange = {}): number {
  // Sorted here, since SQLite would rather read the whole project in order than sort what an index finds.
  const found = db
    .select({ id: solutions.id, projectId: solutions.projectId })
    .from(solutions)
    .where(where)
    .values();
  const [projectId] = found.slice(0, 1).map((row) => row[1] as number);
  const ids = found.map(([id]) => id as number).sort((a, b) => a - b);
  if (projectId !== undefined) requestChangesTo(db, projectId, ids, change);
  return ids.length;
}

/** The same for every solution that is labelled or leased. Finding those is left to the batches too. */
export function requestChangesToStarted(
  db: Db,
  projectId: number,
  scope: "started" | "started-outside-pool",
  change: SolutionChange,
): void {
  const ofProject = () =>
    db.select({ id: solutions.id }).from(solutions).where(eq(solutions.projectId, projectId));
  const [first = 1, last = 0] = [asc, desc].map(
    (order) => ofProject().orderBy(order(solutions.id)).limit(1).get()?.id,
  );
  for (let firstId = first; firstId <= last; firstId += SOLUTIONS_PER_REQUEST)
    insertRequest(db, { projectId, firstId, lastId: firstId + SOLUTIONS_PER_REQUEST - 1, scope, change });
}

export function hasChangeRequests(db: Db): boolean {
  return oldestRequest(db).get() !== undefined;
}

/** Turns the oldest request into pending changes. Returns false if there is none. */
export function expandOldestRequest(db: Db): boolean {
  const request = oldestRequest(db).get();
  if (!request) return false;
  const { id, projectId, firstId, lastId, scope, change } = request;
  const inScope = Array.isArray(scope)
    ? sql`id in (select value from json_each(${JSON.stringify(scope)}))`
    : sql`id between ${firstId} and ${lastId} and ${visible(solutions)}
        and (${Number(scope === "started")} or placement <> 'pool')
        and (exists (select 1 from ${annotations} where solution_id = solutions.id)
          or exists (select 1 from ${assignments} where solution_id = solutions.id))`;
  db.run(sql`insert into ${pendingChanges} (solution_id, change)
    select id, ${JSON.stringify(change)} from ${solutions} where +project_id = ${projectId} and ${inScope} order by id`);
  db.delete(changeRequests).where(eq(changeRequests.id, id)).run();
  return true;
}

/** A condition on `solutions`: a change to it is waiting, of which `holds` is true. */
export function awaitsChange(holds: (change: SQL) => SQL = () => sql`true`): SQL {
  return sql`(exists (select 1 from ${pendingChanges} where ${pendingChanges.solutionId} = solutions.id
      and ${visible(pendingChanges)} and ${holds(sql`${pendingChanges.change}`)})
    or exists (select 1 from ${changeRequests} r
      where r.project_id = solutions.project_id and solutions.id between r.first_id and r.last_id and ${holds(sql`r.change`)}
      and (json_type(r.scope) <> 'array' or solutions.id in (select value from json_each(r.scope)))))`;
}
