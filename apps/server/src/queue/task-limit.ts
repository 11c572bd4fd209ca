import { annotations, type Db, param, prepared } from "@stepmark/db";
import { and, count, eq } from "drizzle-orm";
import type { Project } from "../store/projects.ts";

const ofKind = prepared((db) =>
  db
    .select({ n: count() })
    .from(annotations)
    .where(
      and(
        eq(annotations.userId, param("userId")),
        eq(annotations.projectId, param("projectId")),
        eq(annotations.kind, param("kind")),
      ),
    )
    .prepare(),
);

export function countTasksDone(db: Db, projectId: number, userId: number, kind: "work" | "gold"): number {
  return ofKind(db).get({ projectId, userId, kind })?.n ?? 0;
}

/** The real tasks that `maxTasksPerPerson` still allows someone. */
export function tasksLeft(db: Db, { id, settings }: Project, userId: number): number {
  const { maxTasksPerPerson } = settings;
  if (maxTasksPerPerson === 0) return Number.POSITIVE_INFINITY;
  return Math.max(0, maxTasksPerPerson - countTasksDone(db, id, userId, "work"));
}
