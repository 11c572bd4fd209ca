import {
  checkLabels,
  type Decision,
  describeFirstError,
  firstErrorOf,
  type Labels,
  type ReviewCase,
  rulesOf,
  UserError,
} from "@stepmark/core";
import { type Db, type User, write } from "@stepmark/db";
import { changeSolution, releaseLeasesOn } from "../../queue/change-solution.ts";
import { recomputeSolutionState } from "../../queue/recompute-solution-state.ts";
import { logChange } from "../../store/audit-log.ts";
import { memberFor } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution } from "../../store/solutions.ts";
import { storeAnnotation } from "../../store/store-annotation.ts";
import { answerContests } from "../feedback/answer-contests.ts";
import { promoteSolution } from "../gold/promote-gold.ts";
import { openCase } from "./review-case.ts";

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
      { labels, activeMs: Math.round(decision.activeMs), guidelinesVersion: project.guidelinesVersion },
    );
    if (decision.action === "withdraw") {
      changeSolution(db, project, solution, { placement: "withdrawn" });
      return logChange(
        db,
        project.id,
        user.name,
        "review",
        `Withdrew solution ${id}.`,
        note ? { note } : undefined,
      );
    }
    releaseLeasesOn(db, id);
    recomputeSolutionState(db, project, solution);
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
