import type { Consensus } from "@stepmark/core";
import {
  annotations,
  assignments,
  contests,
  type Db,
  is,
  param,
  prepared,
  reviewRequests,
  revisions,
  type Solution,
  solutions,
  visible,
} from "@stepmark/db";
import type { SolutionFacts, Vote } from "@stepmark/quality";
import { decideSolution } from "@stepmark/quality";
import { and, count, eq, getTableColumns, isNull, or, sql } from "drizzle-orm";
import {
  hasVerdict,
  type LabelledAnnotation,
  newestByLabeler,
  newestRevision,
} from "../store/annotations.ts";
import type { Project } from "../store/projects.ts";
import { isPathStart } from "../store/solution-kinds.ts";
import { someoneElseCanLabel } from "./available-annotators.ts";
import { loadWeighing } from "./stored-weights.ts";

const ofRound = prepared((db) =>
  db
    .select({ ...getTableColumns(annotations), labels: revisions.labels })
    .from(annotations)
    .innerJoin(revisions, newestRevision)
    .where(
      and(
        eq(annotations.solutionId, param("id")),
        eq(annotations.round, param("round")),
        visible(annotations),
      ),
    )
    .orderBy(annotations.id)
    .prepare(),
);
const pathsOfProblem = prepared((db) =>
  db
    .select({ ...getTableColumns(annotations), labels: revisions.labels })
    .from(solutions)
    .crossJoin(annotations)
    .innerJoin(revisions, newestRevision)
    .where(
      and(
        eq(solutions.problemId, param("problemId")),
        eq(annotations.solutionId, solutions.id),
        or(eq(solutions.id, param("id")), sql`${revisions.source} ->> 'phase' = 1`),
        visible(annotations),
      ),
    )
    .orderBy(annotations.id)
    .prepare(),
);

/** How each path from a problem ended. Their ratings are dropped, since they are of the paths' steps. */
function pathEndings(db: Db, { id, problemId }: Solution): LabelledAnnotation[] {
  return pathsOfProblem(db)
    .all({ id, problemId })
    .map((each) => ({ ...each, labels: { ...each.labels, steps: [] } }));
}

const leaseCount = prepared((db) =>
  db
    .select({ n: count() })
    .from(assignments)
    .where(
      and(
        eq(assignments.solutionId, param("id")),
        is(assignments.kind, "work"),
        is(assignments.state, "open"),
      ),
    )
    .prepare(),
);
const openContest = prepared((db) =>
  db
    .select({ id: contests.annotationId })
    .from(contests)
    .innerJoin(annotations, eq(annotations.id, contests.annotationId))
    .where(
      and(
        eq(contests.solutionId, param("id")),
        isNull(contests.answeredAt),
        eq(annotations.round, param("round")),
        visible(annotations),
      ),
    )
    .prepare(),
);

const reviewRequest = prepared((db) =>
  db
    .select()
    .from(reviewRequests)
    .where(eq(reviewRequests.solutionId, param("id")))
    .prepare(),
);

/** As much of an annotation as a solution's state depends on. */
export type AnnotationFacts = Pick<
  LabelledAnnotation,
  "id" | "userId" | "labeler" | "kind" | "standing" | "tieBreak" | "firstError" | "labels"
>;

export type AnnotatedFacts<A extends AnnotationFacts = AnnotationFacts> = Omit<
  SolutionFacts,
  "work" | "review"
> & {
  /** All the annotations of the current round, in the order stored. */
  annotations: A[];
  work: (A & { held: boolean })[];
  review: (A & Vote) | null;
};

/** Sorts a round's annotations into what `decideSolution` needs. */
export function factsFrom<A extends AnnotationFacts>(
  project: Project,
  solution: Solution,
  all: A[],
  circumstances: Pick<SolutionFacts, "contested" | "leases" | "someoneElseCan" | "weighing" | "reviewAsked">,
): AnnotatedFacts<A> {
  const { weighed, reviewAsked, ...ownSettings } = (solution.round === 1 && solution.ownSettings) || {};
  const review = all.filter(hasVerdict).findLast((each) => each.kind === "review") ?? null;
  const work = newestByLabeler(all.filter((each) => each.kind === "work" && each.standing !== "discarded"));
  return {
    protocol: project.protocol,
    settings: { ...project.settings, ...ownSettings },
    placement: solution.placement,
    isPathStart: isPathStart(project, solution),
    draw: solution.draw,
    answerIsWrong: solution.isCorrect === false,
    annotations: all,
    work: work.map((each) => ({ ...each, held: each.standing === "held" })),
    review,
    spotChecks: all.filter((each) => each.kind === "spot-check" && each.id > (review?.id ?? 0)),
    ...circumstances,
    weighedElsewhere: weighed,
    reviewAsked: reviewAsked || circumstances.reviewAsked,
  };
}

export function loadSolutionFacts(
  db: Db,
  project: Project,
  solution: Solution,
): AnnotatedFacts<LabelledAnnotation> {
  const { id, round } = solution;
  const all = isPathStart(project, solution) ? pathEndings(db, solution) : ofRound(db).all({ id, round });
  return factsFrom(project, solution, all, {
    contested: all.length > 1 && openContest(db).get({ id, round }) !== undefined,
    weighing: loadWeighing(db, project, solution, all),
    reviewAsked: all.length > 0 && reviewRequest(db).get({ id })?.round === round,
    leases: leaseCount(db).get({ id })?.n ?? 0,
    someoneElseCan: () =>
      someoneElseCanLabel(
        db,
        project.id,
        all.map((each) => each.labeler),
      ),
  });
}

/** The verdict that stands for a stored solution, if there is one. */
export function loadConsensus(db: Db, project: Project, solution: Solution): Consensus | null {
  return decideSolution(loadSolutionFacts(db, project, solution)).consensus;
}
