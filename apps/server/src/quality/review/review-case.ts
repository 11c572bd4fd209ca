import { createHash } from "node:crypto";
import { type ReviewCase, UserError } from "@stepmark/core";
import { contests, countRows, type Db, is, type Solution, solutions, type User, visible } from "@stepmark/db";
import { and, eq, isNull, ne, type SQL } from "drizzle-orm";
import { loadSolutionFacts } from "../../queue/solution-facts.ts";
import { newestReview } from "../../store/annotations.ts";
import { manages } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution, loadReferenceSolution, loadTask } from "../../store/solutions.ts";
import { labelerNames } from "../../store/users.ts";
import { isOwnWork } from "./own-work.ts";

/** The solutions that share this one's problem, and are not withdrawn. */
export function othersOfProblem({ id, problemId }: Solution): SQL | undefined {
  return and(
    eq(solutions.problemId, problemId),
    ne(solutions.id, id),
    ne(solutions.placement, "withdrawn"),
    visible(solutions),
  );
}

/** Whether the solution is as this person's decision left it: finished, or withdrawn. */
function restsOnOwnDecision(db: Db, solution: Solution, user: User): boolean {
  const review = newestReview(db, solution.id);
  if (review?.userId !== user.id || review.round !== solution.round) return false;
  return solution.state === (review.firstError === null ? "withdrawn" : "done");
}

/** A case that this person may decide. A reviewer sees what needs review, and their own decisions. A manager or an admin may overrule anything. */
export function openCase(db: Db, project: Project, user: User, id: number): ReviewCase {
  const solution = getSolution(db, project.id, id);
  const waiting = solution.reviewReason !== null || solution.state === "disputed";
  const correcting = restsOnOwnDecision(db, solution, user);
  if (solution.state === "gold")
    throw new UserError(
      "not-in-review",
      "This solution is gold now. An admin can correct it on the Gold page.",
      409,
    );
  if (!correcting && (solution.state === "withdrawn" || !(waiting || manages(db, project.id, user)))) {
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
  const countOthers = (where: SQL): number => countRows(db, solutions, and(othersOfProblem(solution), where));
  return {
    id,
    correcting,
    others: {
      solutions: countOthers(ne(solutions.placement, "gold")),
      gold: countOthers(is(solutions.state, "gold")),
    },
    task: loadTask(db, id, { project: project.name }),
    referenceSolution: loadReferenceSolution(db, solution),
    isCorrect: solution.isCorrect,
    state: solution.state,
    reason: solution.reviewReason,
    version: createHash("sha256").update(JSON.stringify(annotations)).digest("hex").slice(0, 16),
    annotations,
  };
}
