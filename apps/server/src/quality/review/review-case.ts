import { createHash } from "node:crypto";
import { type ReviewCase, UserError } from "@stepmark/core";
import { contests, type Db, solutions, type User } from "@stepmark/db";
import { and, eq, isNull } from "drizzle-orm";
import { loadSolutionFacts } from "../../queue/solution-facts.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution, loadReferenceSolution, loadTask } from "../../store/solutions.ts";
import { labelerNames } from "../../store/users.ts";
import { isOwnWork } from "./review-queue.ts";

/** A case that this person may decide. A reviewer sees only what needs review; an admin may overrule anything. */
export function openCase(db: Db, project: Project, user: User, id: number): ReviewCase {
  const solution = getSolution(db, project.id, id);
  const waiting = solution.reviewReason !== null || solution.state === "disputed";
  if (solution.state === "gold" || solution.state === "withdrawn" || !(waiting || user.isAdmin)) {
    throw new UserError(
      "not-in-review",
      "This solution is not waiting for review. Someone may just have settled it.",
      409,
    );
  }
  if (
    db
      .select({ id: solutions.id })
      .from(solutions)
      .where(and(eq(solutions.id, id), isOwnWork(user)))
      .get()
  ) {
    throw new UserError(
      "own-annotation",
      "You labelled this solution, so another reviewer must decide it.",
      403,
    );
  }

  const facts = loadSolutionFacts(db, project, solution);
  const shown = new Set(
    [
      ...facts.work.filter((each) => !each.held),
      ...facts.spotChecks,
      ...(facts.review ? [facts.review] : []),
    ].map((each) => each.labels),
  );
  const notes = db
    .select()
    .from(contests)
    .where(and(eq(contests.solutionId, id), isNull(contests.answeredAt)))
    .all();
  const nameOf = labelerNames(db);
  const annotations = facts.annotations
    .filter((each) => shown.has(each.labels) || notes.some((note) => note.annotationId === each.id))
    .map(({ id, labeler, kind, labels, firstError, activeMs }) => {
      const contest = notes.find((note) => note.annotationId === id)?.note ?? null;
      return { id, name: nameOf(labeler), kind, labels, firstError, activeMs, contest };
    });
  return {
    id,
    task: loadTask(db, id),
    referenceSolution: loadReferenceSolution(db, solution),
    isCorrect: solution.isCorrect,
    state: solution.state,
    reason: solution.reviewReason,
    version: createHash("sha256").update(JSON.stringify(annotations)).digest("hex").slice(0, 16),
    annotations,
  };
}
