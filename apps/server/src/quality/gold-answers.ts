import { type Compared, type GoldAnswerRow, type Labels, UserError } from "@stepmark/core";
import {
  annotations,
  type Db,
  exams,
  type Gold,
  goldAnswers,
  golds,
  type Member,
  revisions,
} from "@stepmark/db";
import { and, desc, eq } from "drizzle-orm";
import { getProjectById } from "../store/projects.ts";
import { loadTask, problemExcerpt } from "../store/solutions.ts";

function whyNotCounted(use: GoldAnswerRow["use"], gold: Gold): string | null {
  if (use === "practice") return "practice";
  if (gold.state === "retired" || (use === "gold" && gold.state === "suspended")) return gold.state;
  return use === "gold" && gold.onProbation ? "on probation" : null;
}

export function listGoldAnswers(db: Db, { projectId, userId }: Member): GoldAnswerRow[] {
  const attempts = db
    .select({ id: exams.id })
    .from(exams)
    .where(and(eq(exams.projectId, projectId), eq(exams.userId, userId)))
    .orderBy(exams.id)
    .all();
  return db
    .select({
      answer: goldAnswers,
      gold: golds,
      problem: problemExcerpt(golds.solutionId),
      activeMs: annotations.activeMs,
      at: annotations.createdAt,
    })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .innerJoin(annotations, eq(annotations.id, goldAnswers.annotationId))
    .where(and(eq(goldAnswers.projectId, projectId), eq(goldAnswers.userId, userId)))
    .orderBy(desc(goldAnswers.annotationId))
    .limit(500)
    .all()
    .map(({ answer, gold, ...rest }) => ({
      ...rest,
      id: answer.annotationId,
      solution: answer.solutionId,
      use: answer.use,
      attempt: attempts.findIndex(({ id }) => id === answer.examId) + 1 || null,
      firstError: answer.firstError,
      accepted: gold.verdict.firstErrors,
      agreed: answer.agreed,
      notCounted: whyNotCounted(answer.use, gold),
    }));
}

/** The submission that was graded, which is the first, beside its gold. */
export function compareWithGold(db: Db, projectId: number, annotationId: number): Compared {
  const found: { gold: Gold; labels: Labels } | undefined = db
    .select({ gold: golds, labels: revisions.labels })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .innerJoin(revisions, and(eq(revisions.annotationId, goldAnswers.annotationId), eq(revisions.number, 1)))
    .where(and(eq(goldAnswers.annotationId, annotationId), eq(goldAnswers.projectId, projectId)))
    .get();
  if (!found) throw new UserError("not-found", "This project has no such answer.", 404);
  const task = loadTask(db, found.gold.solutionId, { project: getProjectById(db, projectId).name });
  return { task, labels: found.labels, verdict: found.gold.verdict };
}
