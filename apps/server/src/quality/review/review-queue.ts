import { plural, REVIEW_REASONS, type ReviewQueue } from "@stepmark/core";
import { annotations, countRows, type Db, is, solutions, type User, visible } from "@stepmark/db";
import { and, desc, eq, isNotNull, not, type SQL, sql } from "drizzle-orm";
import { availableReviewers } from "../../queue/available-annotators.ts";
import type { Project } from "../../store/projects.ts";
import { problemExcerpt } from "../../store/solutions.ts";
import { tallyPilot } from "../gold/pilot.ts";
import { isOwnWork } from "./own-work.ts";
import { errorRate } from "./spot-checks.ts";

const PAGE = 100;

/** The cases that everyone who could review has labelled, and that meet any further condition. */
export function countUnreviewable(db: Db, projectId: number, only?: SQL): number {
  return countRows(
    db,
    solutions,
    and(
      eq(solutions.projectId, projectId),
      isNotNull(solutions.reviewReason),
      visible(solutions),
      only,
      ...availableReviewers(db, projectId).map(isOwnWork),
    ),
  );
}

/** Why nobody can review those cases, and what would unblock them. */
export function adviseOnUnreviewable(db: Db, projectId: number): string {
  const orEndPilot =
    tallyPilot(db, projectId).disagreed > 0
      ? ", or end the pilot so that annotators settle its disagreements"
      : "";
  const secondLooks = countUnreviewable(db, projectId, eq(solutions.reviewReason, "wrong-answer"));
  const alone = ` In ${plural(secondLooks, "solution")} no error was found, but the answer is wrong. To finish without a reviewer, correct the labels under History, or turn off Second look in Settings.`;
  return `Every reviewer and admin has labelled them, and nobody decides their own work. Invite another reviewer${orEndPilot}.${secondLooks > 0 ? alone : ""}`;
}

/** The person's newest decisions, so that they can correct a slip. */
function recentDecisions(db: Db, project: Project, user: User): ReviewQueue["decided"] {
  return db
    .select({
      id: annotations.solutionId,
      problem: problemExcerpt(annotations.solutionId),
      firstError: annotations.firstError,
      at: annotations.createdAt,
    })
    .from(annotations)
    .where(
      and(
        eq(annotations.userId, user.id),
        eq(annotations.projectId, project.id),
        is(annotations.kind, "review"),
        sql`not exists (select 1 from annotations later where later.solution_id = annotations.solution_id and later.kind = 'review' and later.id > annotations.id)`,
      ),
    )
    .orderBy(desc(annotations.createdAt), desc(annotations.id))
    .limit(20)
    .all();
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
        isCorrect: solutions.isCorrect,
        problem: problemExcerpt(sql`solutions.id`),
      })
      .from(solutions)
      .where(and(where, open))
      .limit(limit)
      .all()
      .map(({ state, reason, disagreed, isCorrect, ...row }) => ({
        ...row,
        reason: reason ?? (disagreed ? "disagreement" : isCorrect === false ? "wrong-answer" : "uncertain"),
        waiting: state !== "review",
      }));

  const cases = show === "disputed" ? first(disputed, PAGE) : [];
  if (show === "review")
    for (const reason of REVIEW_REASONS)
      cases.push(...first(and(flagged, eq(solutions.reviewReason, reason)), PAGE - cases.length));
  const total = counted(flagged, open);
  const unreviewable = countUnreviewable(db, project.id);
  return {
    cases,
    total,
    own: counted(flagged) - total,
    unreviewable,
    ...(unreviewable > 0 && { advice: adviseOnUnreviewable(db, project.id) }),
    decided: recentDecisions(db, project, user),
    disputed: counted(disputed, open),
    errorRate: errorRate(db, project.id),
  };
}
