import { type Compared, type FeedbackEntry, negativeStepsOf, UserError } from "@stepmark/core";
import {
  type Annotation,
  type Assignment,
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
import { decideSolution } from "@stepmark/quality";
import { and, count, desc, eq, inArray, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { annotationOf } from "../labelling/assignments.ts";
import type { Project } from "../projects/find-project.ts";
import { compareWithGold } from "../quality/gold-answers.ts";
import { countedHiddenGold } from "../quality/gold-test.ts";
import { loadSituation } from "../queue/load-situation.ts";
import { getSolution, loadTask, problemExcerpt } from "../queue/stored-solutions.ts";
import { currentExam } from "../screening/exams.ts";

const LIMIT = 100;

/** The answers whose gold this person may see: released misses, and a finished exam if the admin allows it. */
function shownAnswers(db: Db, project: Project, member: Member): SQL | undefined {
  const exam = project.settings["screening.showAnswers"] ? currentExam(db, member) : undefined;
  const misses = and(countedHiddenGold, eq(goldAnswers.released, true), eq(goldAnswers.agreed, false));
  const finishedExam = exam?.finishedAt
    ? and(eq(goldAnswers.examId, exam.id), ne(golds.state, "retired"))
    : undefined;
  return and(
    eq(goldAnswers.projectId, project.id),
    eq(goldAnswers.userId, member.userId),
    or(misses, finishedExam),
  );
}

function ownOverrules({ projectId, userId }: Member): SQL | undefined {
  return and(eq(overrules.projectId, projectId), eq(overrules.userId, userId));
}

export function countFeedback(db: Db, project: Project, member: Member): number {
  const answers = db
    .select({ n: count() })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .where(shownAnswers(db, project, member))
    .get();
  return (
    (answers?.n ?? 0) + (db.select({ n: count() }).from(overrules).where(ownOverrules(member)).get()?.n ?? 0)
  );
}

/** Once someone has seen a verdict, a correction would only copy it. */
function markShown(db: Db, ids: number[]): void {
  db.update(annotations)
    .set({ verdictShownAt: Date.now() })
    .where(and(inArray(annotations.id, ids), isNull(annotations.verdictShownAt)))
    .run();
}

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
    const reviewed = sql<number>`exists (select 1 from annotations r where r.solution_id = ${solutions.id} and r.round = ${solutions.round} and r.kind = 'review' and r.first_error is not null)`;
    const overruled = db
      .select({ ...common, firstError: annotations.firstError, verdict: solutions.firstError, reviewed })
      .from(overrules)
      .innerJoin(annotations, eq(annotations.id, overrules.annotationId))
      .innerJoin(assignments, eq(assignments.id, annotations.assignmentId))
      .innerJoin(solutions, eq(solutions.id, overrules.solutionId))
      .where(ownOverrules(member))
      .orderBy(desc(overrules.annotationId))
      .limit(LIMIT)
      .all()
      .map(({ verdict, reviewed, ...entry }) => ({
        ...entry,
        from: reviewed ? ("reviewer" as const) : ("majority" as const),
        accepted: verdict === null ? [] : [verdict],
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
  if (!db.select().from(overrules).where(eq(overrules.annotationId, id)).get()) return null;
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
