import { type Compared, negativeStepsOf, UserError } from "@stepmark/core";
import { type Annotation, type Assignment, type Db, goldAnswers, golds, type Member } from "@stepmark/db";
import { decideSolution } from "@stepmark/quality";
import { and, eq } from "drizzle-orm";
import { loadSituation } from "../../queue/solution-facts.ts";
import { annotationOf } from "../../store/assignments.ts";
import { findGold } from "../../store/golds.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution, loadTask } from "../../store/solutions.ts";
import { compareWithGold } from "../gold-answers.ts";
import { isShownOverruled, markShown, shownAnswers } from "./shown-feedback.ts";

/** One entry step by step. Anything not released gets the same answer, so asking does not find hidden gold. */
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
  const { consensus } = decideSolution(loadSituation(db, project, getSolution(db, project.id, solutionId)));
  if (!consensus) return null;
  const { firstError, labels, decidedBy, votes } = consensus;
  const total = votes.reduce((sum, vote) => sum + vote.count, 0);
  const byMajority =
    project.protocol === "every-step"
      ? `This is what most of the ${total} annotators said of each step.`
      : `${votes[0]?.count} of ${total} annotators gave this verdict.`;
  const explanation =
    decidedBy === "reviewer"
      ? (labels.reason ?? "A reviewer gave this verdict, and left no note.")
      : byMajority;
  return {
    task: loadTask(db, solutionId),
    verdict: { firstErrors: [firstError], negativeSteps: negativeStepsOf(labels), explanation },
  };
}
