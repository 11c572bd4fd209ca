import {
  checkLabels,
  type Decision,
  describeFirstError,
  firstErrorOf,
  type JsonObject,
  type Labels,
  type Placement,
  plural,
  type ReviewCase,
  rulesOf,
  UserError,
} from "@stepmark/core";
import { auditLog, type Db, type Solution, solutions, type User, write } from "@stepmark/db";
import { and, desc, eq, ne, sql } from "drizzle-orm";
import { changeSolution, releaseLeasesOn } from "../../queue/change-solution.ts";
import { requestChanges } from "../../queue/request-changes.ts";
import { newestReview } from "../../store/annotations.ts";
import { logChange } from "../../store/audit-log.ts";
import { memberFor } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution } from "../../store/solutions.ts";
import { addRevision, storeAnnotation } from "../../store/store-annotation.ts";
import { answerContests } from "../feedback/answer-contests.ts";
import { promoteSolution } from "../gold/promote-gold.ts";
import { openCase, othersOfProblem } from "./review-case.ts";

/** A reviewer's decision is stored as an annotation of their own. Nobody else's is touched. */
export function decideCase(db: Db, project: Project, user: User, id: number, decision: Decision): void {
  write(db, () => {
    if (memberFor(db, project.id, user).pausedAt !== null)
      throw new UserError("paused", "You are paused, so you cannot review.", 403);
    const reviewed = openCase(db, project, user, id);
    if (decision.version && decision.version !== reviewed.version) {
      throw new UserError(
        "case-changed",
        "This case has changed since you opened it. Look at it again.",
        409,
      );
    }
    const solution = getSolution(db, project.id, id);
    const note = decision.note?.trim();
    answerContests(db, id);
    const labels = { ...chosenLabels(project, reviewed, decision), ...(note && { reason: note }) };
    const revision = {
      labels,
      activeMs: Math.round(decision.activeMs),
      guidelinesVersion: project.guidelinesVersion,
    };
    const corrected = reviewed.correcting ? newestReview(db, id) : undefined;
    if (corrected) {
      addRevision(db, corrected, { ...revision, activeMs: (corrected.activeMs ?? 0) + revision.activeMs });
    } else {
      const { round, generation } = solution;
      storeAnnotation(
        db,
        {
          projectId: project.id,
          solutionId: id,
          userId: user.id,
          labeler: user.labeler,
          kind: "review",
          round,
          generation,
        },
        revision,
      );
    }
    const log = (summary: string, detail?: JsonObject): void =>
      logChange(db, project.id, user.name, "review", summary, { ...detail, ...(note && { note }) });

    if (decision.action === "withdraw") {
      changeSolution(db, project, solution, { placement: "withdrawn" });
      const others = decision.wholeProblem
        ? requestChanges(db, and(othersOfProblem(solution), ne(solutions.placement, "gold")), {
            placement: "withdrawn",
          })
        : 0;
      const withOthers = others > 0 ? `, and ${plural(others, "other solution")} to its problem` : "";
      return log(`Withdrew solution ${id}${withOthers}.`, {
        withdrew: id,
        from: placementBeforeWithdrawal(db, solution),
      });
    }
    releaseLeasesOn(db, id);
    changeSolution(db, project, solution, { placement: placementBeforeWithdrawal(db, solution) });
    const verdict = describeFirstError(firstErrorOf(labels));
    log(
      corrected
        ? `Corrected their verdict on solution ${id} to ${verdict}.`
        : `Decided solution ${id}: ${verdict}.`,
    );
    if (decision.asGold && promoteSolution(db, project, getSolution(db, project.id, id), "gold", true)) {
      logChange(
        db,
        project.id,
        user.name,
        "gold",
        `Promoted solution ${id} to gold from review: ${describeFirstError(firstErrorOf(labels))}.`,
      );
    }
  });
}

/** Where the solution is, or was until a reviewer withdrew it. */
function placementBeforeWithdrawal(db: Db, { id, projectId, placement }: Solution): Placement {
  if (placement !== "withdrawn") return placement;
  const entry = db
    .select({ from: sql<Placement>`${auditLog.detail} ->> 'from'` })
    .from(auditLog)
    .where(and(eq(auditLog.projectId, projectId), sql`${auditLog.detail} ->> 'withdrew' = ${id}`))
    .orderBy(desc(auditLog.id))
    .get();
  return entry?.from ?? "queue";
}

function chosenLabels(project: Project, reviewed: ReviewCase, decision: Decision): Labels {
  if (decision.action === "withdraw") return { steps: [], finishReason: "bad_problem" };
  const labels =
    decision.action === "label"
      ? decision.labels
      : reviewed.annotations.find(({ id }) => id === decision.annotation)?.labels;
  if (!labels) throw new UserError("not-found", "This case has no such annotation.", 404);
  if (firstErrorOf(labels) === null)
    throw new UserError(
      "no-verdict",
      "These labels carry no verdict. Give one, or withdraw the solution.",
      422,
    );
  if (decision.action === "accept") {
    // Copy the ratings, but not the annotator's reason, comments or unsure flags.
    const { reason: _, steps, ...rest } = labels;
    return { ...rest, steps: steps.map(({ unsure: _unsure, comment: _comment, ...step }) => step) };
  }
  const broken = checkLabels(labels, reviewed.task.steps, rulesOf(project));
  if (broken) throw new UserError(broken.rule, broken.message, 422);
  return labels;
}
