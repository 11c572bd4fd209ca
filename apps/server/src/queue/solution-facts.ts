import type { Labels } from "@stepmark/core";
import {
  type Annotation,
  annotations,
  assignments,
  contests,
  type Db,
  is,
  param,
  prepared,
  revisions,
  type Solution,
  solutions,
  visible,
} from "@stepmark/db";
import type { Situation, Vote } from "@stepmark/quality";
import { and, count, eq, getTableColumns, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Project } from "../store/projects.ts";
import { someoneElseCanLabel } from "./available-annotators.ts";

export type LabelledAnnotation = Annotation & { labels: Labels };

/** Joins an annotation to its newest revision. */
export const newestRevision: SQL | undefined = and(
  eq(revisions.annotationId, annotations.id),
  eq(revisions.number, annotations.revision),
);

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

/** Under `branching`, a problem waits in the queue as a solution with no steps. */
export function isProblem(project: Project, solution: Pick<Solution, "stepCount">): boolean {
  return project.protocol === "branching" && solution.stepCount === 0;
}

/** How each path from a problem ended. Their ratings belong to the paths' own steps. */
function ofProblem(db: Db, { id, problemId }: Solution): LabelledAnnotation[] {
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
    .where(and(eq(contests.solutionId, param("id")), isNull(contests.answeredAt)))
    .prepare(),
);

export function hasVerdict<T extends { firstError: number | null }>(
  each: T,
): each is T & Pick<Vote, "firstError"> {
  return each.firstError !== null;
}

/** Each labeler's newest, from annotations in the order stored. */
export function newestByLabeler<T extends { labeler: string }>(all: readonly T[]): T[] {
  return [...new Map(all.map((each) => [each.labeler, each])).values()];
}

export type StoredSituation = Omit<Situation, "work" | "review"> & {
  review: (LabelledAnnotation & Vote) | null;
  /** All the annotations of the current round, in the order stored. */
  annotations: LabelledAnnotation[];
  work: (LabelledAnnotation & { held: boolean })[];
};

/** Reads what `decideSolution` needs. */
export function loadSituation(db: Db, project: Project, solution: Solution): StoredSituation {
  const { id, round } = solution;
  const problem = isProblem(project, solution);
  const all = problem ? ofProblem(db, solution) : ofRound(db).all({ id, round });
  const review = all.filter(hasVerdict).findLast((each) => each.kind === "review") ?? null;
  const work = newestByLabeler(all.filter((each) => each.kind === "work" && each.standing !== "discarded"));
  return {
    protocol: project.protocol,
    settings: project.settings,
    placement: solution.placement,
    isProblem: problem,
    draw: solution.draw,
    answerIsWrong: solution.isCorrect === false,
    annotations: all,
    work: work.map((each) => ({ ...each, held: each.standing === "held" })),
    review,
    spotChecks: all.filter((each) => each.kind === "spot-check" && each.id > (review?.id ?? 0)),
    contested: all.length > 1 && openContest(db).get({ id }) !== undefined,
    leases: leaseCount(db).get({ id })?.n ?? 0,
    someoneElseCan: () =>
      someoneElseCanLabel(
        db,
        project.id,
        all.map((each) => each.labeler),
      ),
  };
}
