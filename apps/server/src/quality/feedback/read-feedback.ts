import { type Compared, negativeStepsOf, stopsAtError, UserError } from "@stepmark/core";
import { type Annotation, type Assignment, type Db, goldAnswers, golds, type Member } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { loadConsensus } from "../../queue/solution-facts.ts";
import { annotationOf } from "../../store/assignments.ts";
import { findGold } from "../../store/golds.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution, loadTask } from "../../store/solutions.ts";
import { compareWithGold } from "../gold-answers.ts";
import { isShownOverruled, markShown, shownAnswers } from "./shown-feedback.ts";

/** One entry step by step. Anything unreleased gets the same 404, so that asking cannot reveal hidden gold. */
export function readFeedback(
  db: Db,
  project: Project,
  member: Member,
  assignment: Assignment,
): Compared & { annotation: Annotation } {
  const annotation = annotationOf(db, assignment);
  const found =
    annotation &&
    (goldFeedback(db, project, member, annotation) ?? overruleFeedback(db, project, annotation));
  if (!annotation || !found)
    throw new UserError("not-found", "There is no feedback on this assignment.", 404);
  markShown(db, [annotation.id]);
  return { labels: annotation.labels, ...found, annotation };
}

function goldFeedback(db: Db, project: Project, member: Member, { id }: Annotation): Compared | null {
  const shown = db
    .select({ id: goldAnswers.annotationId })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .where(and(eq(goldAnswers.annotationId, id), shownAnswers(db, project, member)))
    .get();
  return shown ? compareWithGold(db, project.id, id) : null;
}

function overruleFeedback(
  db: Db,
  project: Project,
  { id, solutionId }: Annotation,
): Omit<Compared, "labels"> | null {
  if (!isShownOverruled(db, id)) return null;
  // A reviewer may have made gold of it. Whoever labelled it is never served it as gold.
  const gold = findGold(db, solutionId);
  if (gold) return { task: loadTask(db, solutionId), verdict: gold.verdict };
  const consensus = loadConsensus(db, project, getSolution(db, project.id, solutionId));
  if (!consensus) return null;
  const { firstError, labels, decidedBy, votes } = consensus;
  const total = votes.reduce((sum, vote) => sum + vote.count, 0);
  const byMajority = stopsAtError(project.protocol)
    ? `${votes[0]?.count} of ${total} annotators gave this verdict.`
    : `This is what most of the ${total} annotators said of each step.`;
  const explanation =
    decidedBy === "reviewer"
      ? (labels.reason ?? "A reviewer gave this verdict, and left no note.")
      : byMajority;
  return {
    task: loadTask(db, solutionId),
    verdict: { firstErrors: [firstError], negativeSteps: negativeStepsOf(labels), explanation },
  };
}
