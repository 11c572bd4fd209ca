import { type Feedback, UserError } from "@stepmark/core";
import {
  type Annotation,
  type Assignment,
  annotations,
  contests,
  type Db,
  is,
  type Member,
  revisions,
} from "@stepmark/db";
import { and, desc, eq, gte } from "drizzle-orm";
import { newestRevision } from "../../store/annotations.ts";
import type { Project } from "../../store/projects.ts";
import { loadTask } from "../../store/solutions.ts";
import { inFeedback, markShown } from "./shown-feedback.ts";
import { judge } from "./standing-verdict.ts";

/** One entry step by step. Anything unreleased gets the same 404, so that asking cannot reveal hidden gold. */
export function readFeedback(
  db: Db,
  project: Project,
  member: Member,
  assignment: Assignment,
): Feedback & { annotation: Annotation } {
  const found = db
    .select({ annotation: annotations, contest: contests })
    .from(annotations)
    .leftJoin(contests, eq(contests.annotationId, annotations.id))
    .where(and(eq(annotations.assignmentId, assignment.id), inFeedback(db, project, member)))
    .get();
  const judged = found && judge(db, project, found.annotation, found.contest?.contested ?? null);
  if (!found || !judged) throw new UserError("not-found", "There is no feedback on this assignment.", 404);
  const { annotation, contest } = found;
  markShown(db, [annotation.id]);
  return {
    ...judged,
    annotation,
    task: loadTask(db, annotation.solutionId, { assignment: assignment.publicId }),
    contest: contest && { ...contest, reply: replyTo(db, annotation, contest.answeredAt) },
  };
}

/** The note of the review that answered a contest, which is stored straight after the answer. */
function replyTo(db: Db, { solutionId, round }: Annotation, answeredAt: number | null): string | null {
  if (answeredAt === null) return null;
  const review = db
    .select({ labels: revisions.labels })
    .from(annotations)
    .innerJoin(revisions, newestRevision)
    .where(
      and(
        eq(annotations.solutionId, solutionId),
        eq(annotations.round, round),
        is(annotations.kind, "review"),
        gte(annotations.createdAt, answeredAt),
      ),
    )
    .orderBy(desc(annotations.id))
    .get();
  return review?.labels.reason ?? null;
}
