import { type Db, goldAnswers, is, type Member, param, prepared } from "@stepmark/db";
import { and, count, eq, sql } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";

const unreleased = and(
  eq(goldAnswers.projectId, param("projectId")),
  eq(goldAnswers.userId, param("userId")),
  is(goldAnswers.use, "gold"),
  sql`${goldAnswers.released} = 0`,
);
const countUnreleased = prepared((db) =>
  db.select({ n: count() }).from(goldAnswers).where(unreleased).prepare(),
);
const releaseAll = prepared((db) =>
  db.update(goldAnswers).set({ released: true }).where(unreleased).prepare(),
);

/**
 * Call it after real work and never after gold: feedback that arrived at once would reveal which task was gold.
 * A pause does not wait for a full batch: the person needs to see the misses, and may want to contest them.
 */
export function releaseGoldFeedback(
  db: Db,
  project: Project,
  { projectId, userId }: Member,
  paused = false,
): void {
  const batch = project.settings["gold.feedbackBatch"];
  const due = (): boolean => paused || (countUnreleased(db).get({ projectId, userId })?.n ?? 0) >= batch;
  if (batch > 0 && due()) releaseAll(db).run({ projectId, userId });
}
