import { NO_ERROR, negativeStepsOf } from "@stepmark/core";
import {
  annotations,
  type Db,
  goldAnswers,
  golds,
  inPages,
  is,
  param,
  prepared,
  revisions,
  type Solution,
  solutions,
  visible,
} from "@stepmark/db";
import { type Evidence, evidenceFrom } from "@stepmark/quality";
import { and, eq, gt, ne, sql } from "drizzle-orm";
import { loadSolutionFacts } from "../../queue/solution-facts.ts";
import { hasVerdict } from "../../store/annotations.ts";
import type { Project } from "../../store/projects.ts";
import { withStepsToRate } from "../../store/solution-kinds.ts";

const page = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(
      and(
        eq(solutions.projectId, param("projectId")),
        gt(solutions.id, param("after")),
        withStepsToRate,
        visible(solutions),
        sql`exists (select 1 from annotations a where a.solution_id = solutions.id)`,
      ),
    )
    .orderBy(solutions.id)
    .limit(500)
    .prepare(),
);

/** The project's solutions that have annotations, a page at a time. */
export function labelledSolutions(db: Db, projectId: number): Iterable<Solution> {
  return inPages((after) => page(db).all({ projectId, after }));
}

/** All that says how reliable a project's labelers are: the votes that count, reviewers' decisions, and answers to gold. */
export function* collectEvidence(db: Db, project: Project, onSolution: () => void): Generator<Evidence> {
  for (const solution of labelledSolutions(db, project.id)) {
    onSolution();
    if (solution.placement === "withdrawn") continue;
    const { work, review } = loadSolutionFacts(db, project, solution);
    const votes = work.filter((each) => !each.held).filter(hasVerdict);
    const known = review && {
      by: "reviewed" as const,
      firstError: review.firstError,
      negativeSteps: negativeStepsOf(review.labels),
    };
    yield* evidenceFrom(project.protocol, solution.stepCount, votes, known ?? undefined);
    if (solution.placement === "gold") yield* answersToGold(db, project, solution);
  }
}

const gradedAnswers = prepared((db) =>
  db
    .select({
      labeler: annotations.labeler,
      labels: revisions.labels,
      firstError: goldAnswers.firstError,
      agreed: goldAnswers.agreed,
      verdict: golds.verdict,
    })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .innerJoin(annotations, eq(annotations.id, goldAnswers.annotationId))
    .innerJoin(revisions, and(eq(revisions.annotationId, annotations.id), eq(revisions.number, 1)))
    .where(
      and(
        eq(goldAnswers.solutionId, param("id")),
        ne(goldAnswers.use, "practice"),
        is(golds.state, "active"),
      ),
    )
    .prepare(),
);

function answersToGold(db: Db, { protocol }: Project, { id, stepCount }: Solution): Evidence[] {
  return gradedAnswers(db)
    .all({ id })
    .filter(hasVerdict)
    .flatMap(({ agreed, verdict, ...answer }) => {
      // Gold may accept several first errors. The one that an answer is measured against is its own, if that will do.
      const firstError = verdict.firstErrors.includes(answer.firstError)
        ? answer.firstError
        : (verdict.firstErrors[0] ?? NO_ERROR);
      const negativeSteps =
        verdict.negativeSteps && (agreed ? negativeStepsOf(answer.labels) : verdict.negativeSteps);
      return evidenceFrom(protocol, stepCount, [answer], { by: "gold", firstError, negativeSteps });
    });
}
