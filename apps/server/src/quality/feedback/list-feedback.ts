import type { FeedbackEntry } from "@stepmark/core";
import {
  annotations,
  assignments,
  contests,
  type Db,
  goldAnswers,
  golds,
  type Member,
  overrules,
  solutions,
  write,
} from "@stepmark/db";
import { desc, eq, sql } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";
import { problemExcerpt } from "../../store/solutions.ts";
import { markShown, overruledByReviewer, ownOverrules, shownAnswers } from "./shown-feedback.ts";

const LIMIT = 100;

export function listFeedback(db: Db, project: Project, member: Member): FeedbackEntry[] {
  const common = {
    annotationId: annotations.id,
    id: assignments.publicId,
    at: annotations.createdAt,
    problem: problemExcerpt(annotations.solutionId),
    contest: sql<
      FeedbackEntry["contest"]
    >`(select iif(${contests.answeredAt} is null, 'open', 'answered') from ${contests} where ${contests.annotationId} = ${annotations.id})`,
  };
  return write(db, () => {
    const answers = db
      .select({
        ...common,
        use: goldAnswers.use,
        firstError: goldAnswers.firstError,
        agreed: goldAnswers.agreed,
        verdict: golds.verdict,
      })
      .from(goldAnswers)
      .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
      .innerJoin(annotations, eq(annotations.id, goldAnswers.annotationId))
      .innerJoin(assignments, eq(assignments.id, annotations.assignmentId))
      .where(shownAnswers(db, project, member))
      .orderBy(desc(goldAnswers.annotationId))
      .limit(LIMIT + project.settings["screening.questions"])
      .all()
      .map(({ use, verdict, ...entry }) => ({
        ...entry,
        from: use === "gold" ? use : ("screening" as const),
        accepted: verdict.firstErrors,
      }));
    const overruled = db
      .select({
        ...common,
        firstError: annotations.firstError,
        verdict: solutions.firstError,
        gold: golds.verdict,
        reviewed: overruledByReviewer,
      })
      .from(overrules)
      .innerJoin(annotations, eq(annotations.id, overrules.annotationId))
      .innerJoin(assignments, eq(assignments.id, annotations.assignmentId))
      .innerJoin(solutions, eq(solutions.id, overrules.solutionId))
      .leftJoin(golds, eq(golds.solutionId, overrules.solutionId))
      .where(ownOverrules(member))
      .orderBy(desc(overrules.annotationId))
      .limit(LIMIT)
      .all()
      .map(({ verdict, gold, reviewed, ...entry }) => ({
        ...entry,
        from: reviewed ? ("reviewer" as const) : ("majority" as const),
        accepted: gold?.firstErrors ?? (verdict === null ? [] : [verdict]),
        agreed: false,
      }));
    const entries = [...answers, ...overruled].sort((a, b) => b.annotationId - a.annotationId);
    markShown(
      db,
      entries.map((entry) => entry.annotationId),
    );
    return entries;
  });
}
