import { plural } from "@stepmark/core";
import {
  BATCH_MS,
  changeRequests,
  countRows,
  type Db,
  imports,
  param,
  pendingChanges,
  prepared,
  type Solution,
  solutions,
  write,
  writeInBatches,
} from "@stepmark/db";
import { eq, inArray, isNull, type SQL } from "drizzle-orm";
import type { JobContext } from "../store/jobs/run-job.ts";
import { getProjectById } from "../store/projects.ts";
import { changeSolution } from "./change-solution.ts";
import { expandOldestRequest, hasChangeRequests, SOLUTIONS_PER_REQUEST } from "./request-changes.ts";

type Pending = { pending: typeof pendingChanges.$inferSelect; solution: Solution };

function oldest(where: (db: Db) => SQL): (db: Db) => Pending | undefined {
  const statement = prepared((db) =>
    db
      .select({ pending: pendingChanges, solution: solutions })
      .from(pendingChanges)
      .innerJoin(solutions, eq(solutions.id, pendingChanges.solutionId))
      .where(where(db))
      .orderBy(pendingChanges.importId, pendingChanges.id)
      .limit(1)
      .prepare(),
  );
  return (db) => statement(db).get();
}

// Two lookups, so that neither reads past the rows of an import that is still hidden.
const fromImports = oldest((db) =>
  inArray(
    pendingChanges.importId,
    db.select({ id: imports.id }).from(imports).where(eq(imports.hidden, false)),
  ),
);
const fromPeople = oldest(() => isNull(pendingChanges.importId));
const anyAtAll = prepared((db) =>
  db.select({ id: pendingChanges.id }).from(pendingChanges).limit(1).prepare(),
);
const remove = prepared((db) =>
  db
    .delete(pendingChanges)
    .where(eq(pendingChanges.id, param("id")))
    .prepare(),
);

export function hasPendingChanges(db: Db): boolean {
  if (hasChangeRequests(db)) return true;
  return anyAtAll(db).get() !== undefined && (fromImports(db) ?? fromPeople(db)) !== undefined;
}

/** Returns false when there was none left. */
function applyOne(db: Db): boolean {
  const next = fromImports(db) ?? fromPeople(db);
  if (!next) return expandOldestRequest(db);
  remove(db).run({ id: next.pending.id });
  changeSolution(db, getProjectById(db, next.solution.projectId), next.solution, next.pending.change);
  return true;
}

/** So few take less time than starting a job would, even on a busy machine. */
const ALWAYS_AT_ONCE = 30;

/** One short batch. Returns whether any may be left. */
export function applySomeChanges(db: Db): boolean {
  return write(db, () => {
    const until = performance.now() + BATCH_MS;
    for (let done = 1; applyOne(db); done++)
      if (done >= ALWAYS_AT_ONCE && performance.now() > until) return true;
    return false;
  });
}

export async function applyAllChanges(db: Db, job?: Pick<JobContext, "report">): Promise<void> {
  if (!hasPendingChanges(db)) return;
  const total =
    countRows(db, pendingChanges, undefined) +
    countRows(db, changeRequests, undefined) * SOLUTIONS_PER_REQUEST;
  let done = 0;
  await writeInBatches(
    db,
    () => applyOne(db) && ++done > 0,
    () => job?.report(Math.min(1, done / total), () => `Updated ${plural(done, "solution")}`),
  );
}
