/** The three ways to walk a project for an export. Each yields null for what it passes over. */
import type { ExportOptions, LeftOut, SolutionRecord } from "@stepmark/core";
import {
  annotations,
  type Db,
  inPages,
  problems,
  type Solution,
  samples,
  solutions,
  visible,
} from "@stepmark/db";
import { decideSolution } from "@stepmark/quality";
import { and, count, eq, gt, isNull } from "drizzle-orm";
import type { Project } from "../projects/find-project.ts";
import { loadSituation } from "../queue/load-situation.ts";
import {
  annotationRecord,
  isHeldOut,
  solutionRecord,
  storedAnnotations,
  toSampleRecord,
} from "./stored-records.ts";
import { trainingRecord, whyLeftOut } from "./training-record.ts";

export interface Selection {
  /** About how many `records` yields, for showing progress. */
  total: number;
  records: Iterable<SolutionRecord | null>;
}

const PAGE = 500;

function solutionsOf(db: Db, project: Project): { total: number; rows: Iterable<Solution> } {
  const where = and(eq(solutions.projectId, project.id), visible(solutions));
  return {
    total: db.select({ n: count() }).from(solutions).where(where).get()?.n ?? 0,
    rows: inPages((after) =>
      db
        .select()
        .from(solutions)
        .where(and(where, gt(solutions.id, after)))
        .orderBy(solutions.id)
        .limit(PAGE)
        .all(),
    ),
  };
}

/** Every annotation at its newest revision, in the order stored. */
export function everyAnnotation(db: Db, project: Project, { modelLabels }: ExportOptions): Selection {
  const where = and(eq(annotations.projectId, project.id), visible(annotations));
  const page = (after: number) =>
    db
      .select({ id: annotations.id, annotation: annotations, solution: solutions })
      .from(annotations)
      .innerJoin(solutions, eq(solutions.id, annotations.solutionId))
      .where(and(where, gt(annotations.id, after)))
      .orderBy(annotations.id)
      .limit(PAGE)
      .all();
  function* records(): Generator<SolutionRecord | null> {
    for (const { annotation, solution } of inPages(page)) {
      yield annotation.kind === "model" && !modelLabels
        ? null
        : { ...solutionRecord(db, solution), annotations: [annotationRecord(db, annotation, solution)] };
    }
  }
  return {
    total: db.select({ n: count() }).from(annotations).where(where).get()?.n ?? 0,
    records: records(),
  };
}

/** Every solution in import order with all that is known of it, and then the problems that came alone. */
export function everySolution(db: Db, project: Project): Selection {
  const { total, rows } = solutionsOf(db, project);
  const alone = (after: number) =>
    db
      .select({ id: samples.id, sample: samples, problem: problems })
      .from(samples)
      .innerJoin(problems, eq(problems.id, samples.problemId))
      .where(
        and(
          isNull(samples.solutionId),
          gt(samples.id, after),
          eq(samples.projectId, project.id),
          visible(samples),
        ),
      )
      .orderBy(samples.id)
      .limit(PAGE)
      .all();
  function* records(): Generator<SolutionRecord> {
    for (const solution of rows) {
      const annotations = storedAnnotations(db, solution).map((annotation) =>
        annotationRecord(db, annotation, solution),
      );
      const consensus =
        solution.firstError === null ? null : decideSolution(loadSituation(db, project, solution)).consensus;
      const labelled = annotations.some((each) => each.kind !== "model" && !each.superseded);
      const placement = (
        { pool: "pool", gold: "pool", queue: "queue", pilot: "queue", withdrawn: "withdrawn" } as const
      )[solution.placement];
      // It is left unsaid where an import would come to the same.
      const implied = placement === (labelled ? "pool" : "queue");
      yield {
        ...solutionRecord(db, solution, true),
        ...(isHeldOut(db, solution.problemId) && { heldOut: true }),
        annotations,
        ...(!implied && { placement }),
        ...(consensus && { consensus }),
      };
    }
    for (const { sample, problem } of inPages(alone)) {
      const { text, expectedAnswer, referenceSolution } = problem;
      yield {
        problem: text,
        expectedAnswer,
        referenceSolution,
        steps: null,
        samples: [toSampleRecord(sample)],
        generation: null,
        ...(isHeldOut(db, problem.id) && { heldOut: true }),
        annotations: [],
      };
    }
  }
  return { total, records: records() };
}

/** One record for each finished solution. The others are counted into `leftOut`. */
export function fitToTrain(
  db: Db,
  project: Project,
  withVotes: boolean,
  leftOut: Record<LeftOut, number>,
): Selection {
  const { total, rows } = solutionsOf(db, project);
  function* records(): Generator<SolutionRecord | null> {
    for (const solution of rows) {
      const heldOut = isHeldOut(db, solution.problemId);
      const record =
        solution.state === "done" && !heldOut ? trainingRecord(db, project, solution, withVotes) : null;
      if (!record) leftOut[heldOut ? "heldOut" : whyLeftOut(db, solution)]++;
      yield record;
    }
  }
  return { total, records: records() };
}
