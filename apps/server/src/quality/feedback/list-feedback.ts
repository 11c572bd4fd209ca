import {
  differingSteps,
  type FeedbackEntry,
  firstErrorOf,
  negativeStepsOf,
  stopsAtError,
} from "@stepmark/core";
import { annotations, assignments, contests, type Db, type Member, write } from "@stepmark/db";
import { desc, eq } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";
import { problemExcerpt } from "../../store/solutions.ts";
import { inFeedback, isNew, markShown } from "./shown-feedback.ts";
import { judge } from "./standing-verdict.ts";

const LIMIT = 200;

/** What is new comes first, so that an answer to an old contest is not missed. */
export function listFeedback(db: Db, project: Project, member: Member): FeedbackEntry[] {
  return write(db, () => {
    const rows = db
      .select({
        annotation: annotations,
        contest: contests,
        id: assignments.publicId,
        problem: problemExcerpt(annotations.solutionId),
        isNew,
      })
      .from(annotations)
      .innerJoin(assignments, eq(assignments.id, annotations.assignmentId))
      .leftJoin(contests, eq(contests.annotationId, annotations.id))
      .where(inFeedback(db, project, member))
      .orderBy(desc(isNew), desc(annotations.id))
      .limit(LIMIT + project.settings["screening.questions"])
      .all();
    markShown(
      db,
      rows.map(({ annotation }) => annotation.id),
    );
    return rows.flatMap(({ annotation, contest, ...row }): FeedbackEntry | [] => {
      const judged = judge(db, project, annotation, contest?.contested ?? null);
      if (!judged) return [];
      const { labels, verdict, ...outcome } = judged;
      const own = negativeStepsOf(labels);
      const firstError = firstErrorOf(labels);
      const byStep = !stopsAtError(project.protocol) && firstError !== null && verdict.negativeSteps;
      return {
        ...row,
        ...outcome,
        isNew: !!row.isNew,
        firstError,
        accepted: verdict.firstErrors,
        ...(byStep && { wrongSteps: { own, verdict: byStep, differing: differingSteps(own, verdict) } }),
        contest: contest && (contest.answeredAt === null ? "open" : "answered"),
        at: annotation.createdAt,
      };
    });
  });
}
