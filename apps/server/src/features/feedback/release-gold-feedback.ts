import { type Db, goldAnswers, is, type Member, param, prepared } from "@stepmark/db";
import { and, count, eq, sql } from "drizzle-orm";
import type { Project } from "../projects/find-project.ts";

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

/** Called after real work, never after gold, so that feedback arriving does not mark the task before it. */
export function releaseGoldFeedback(db: Db, project: Project, { projectId, userId }: Member): void {
  const batch = project.settings["gold.feedbackBatch"];
  if (batch > 0 && (countUnreleased(db).get({ projectId, userId })?.n ?? 0) >= batch)
    releaseAll(db).run({ projectId, userId });
}
