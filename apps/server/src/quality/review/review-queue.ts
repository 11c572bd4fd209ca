import { REVIEW_REASONS, type ReviewQueue } from "@stepmark/core";
import { countRows, type Db, is, solutions, type User, visible } from "@stepmark/db";
import { and, eq, isNotNull, not, type SQL, sql } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";
import { problemExcerpt } from "../../store/solutions.ts";
import { errorRate } from "./spot-checks.ts";

const PAGE = 100;

/** Whether the person has labelled the solution, or is about to. Their own earlier decision does not count. */
export function isOwnWork(user: User): SQL {
  return sql`(exists (select 1 from annotations a where a.solution_id = solutions.id and a.labeler = ${user.labeler} and a.kind <> 'review')
    or exists (select 1 from assignments s where s.solution_id = solutions.id and +s.user_id = ${user.id} and s.state = 'open'))`;
}

export function reviewQueue(db: Db, project: Project, user: User, show: "review" | "disputed"): ReviewQueue {
  const inProject = and(eq(solutions.projectId, project.id), visible(solutions));
  const flagged = and(inProject, isNotNull(solutions.reviewReason));
  const disputed = and(inProject, is(solutions.state, "disputed"));
  const open = not(isOwnWork(user));
  const counted = (...where: (SQL | undefined)[]): number => countRows(db, solutions, and(...where));
  const first = (where: SQL | undefined, limit: number): ReviewQueue["cases"] =>
    db
      .select({
        id: solutions.id,
        reason: solutions.reviewReason,
        state: solutions.state,
        disagreed: solutions.disagreed,
        problem: problemExcerpt(sql`solutions.id`),
      })
      .from(solutions)
      .where(and(where, open))
      .limit(limit)
      .all()
      .map(({ state, reason, disagreed, ...row }) => ({
        ...row,
        reason: reason ?? (disagreed ? "disagreement" : "wrong-answer"),
        waiting: state !== "review",
      }));

  const cases = show === "disputed" ? first(disputed, PAGE) : [];
  if (show === "review")
    for (const reason of REVIEW_REASONS)
      cases.push(...first(and(flagged, eq(solutions.reviewReason, reason)), PAGE - cases.length));
  const total = counted(flagged, open);
  return {
    cases,
    total,
    own: counted(flagged) - total,
    disputed: counted(disputed, open),
    errorRate: errorRate(db, project.id),
  };
}
