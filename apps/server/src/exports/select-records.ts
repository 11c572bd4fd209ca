/** The three ways to walk a project for an export. */
import type { ExportOptions, LeftOut, PassedOver, SolutionRecord } from "@stepmark/core";
import { annotations, countRows, type Db, inPages, type Solution, solutions, visible } from "@stepmark/db";
import { decideSolution } from "@stepmark/quality";
import { and, eq, gt } from "drizzle-orm";
import { loadSolutionFacts } from "../queue/solution-facts.ts";
import type { Project } from "../store/projects.ts";
import { isPathStart } from "../store/solution-kinds.ts";
import { carriedState } from "./carry-state.ts";
import type { Filter } from "./filter-records.ts";
import { problemsWithoutSolutions } from "./problems-without-solutions.ts";
import { standingConsensus } from "./standing-consensus.ts";
import {
  annotationRecord,
  isHeldOut,
  openContests,
  solutionRecord,
  storedAnnotations,
} from "./stored-records.ts";
import { trainingRecord, whyLeftOut } from "./training-record.ts";

/** A record, and the rows that it was made from. */
export interface Selected {
  record: SolutionRecord;
  problemId: number;
  solutionId: number | null;
}

/** A record, or why there is none. */
export type RecordOrReason = Selected | LeftOut | PassedOver;

interface Selection {
  /** About how many `records` yields, for showing progress. */
  total: number;
  records: Iterator<RecordOrReason>;
}

const PAGE = 500;

function selected(record: SolutionRecord, { id, problemId }: Solution): Selected {
  return { record, problemId, solutionId: id };
}

function solutionsOf(db: Db, project: Project): { total: number; rows: Iterable<Solution> } {
  const where = and(eq(solutions.projectId, project.id), visible(solutions));
  return {
    total: countRows(db, solutions, where),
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
export function everyAnnotation(
  db: Db,
  project: Project,
  filter: Filter,
  { modelLabels, parquet, dataset }: ExportOptions,
): Selection {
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
  function* records(): Generator<RecordOrReason> {
    for (const { annotation, solution } of inPages(page)) {
      // A review of a path start only says that the problem is sound, and has no ratings to export.
      if (annotation.kind === "review" && isPathStart(project, solution)) continue;
      if (annotation.kind === "model" && !modelLabels) {
        yield "modelLabels";
        continue;
      }
      const withVerdict = (parquet || dataset) && !isPathStart(project, solution);
      const record = {
        ...solutionRecord(db, solution),
        ...(withVerdict && {
          consensus: standingConsensus(decideSolution(loadSolutionFacts(db, project, solution))),
        }),
        annotations: [annotationRecord(db, annotation, solution)],
      };
      const kept = filter.annotated(record);
      yield kept?.annotations.length ? selected(withGeneration(kept), solution) : "filtered";
    }
  }
  return {
    total: countRows(db, annotations, where),
    records: records(),
  };
}

/** Every solution in import order with all that is known of it, and then the problems that came alone. */
export function everySolution(db: Db, project: Project, filter: Filter): Selection {
  const { total, rows } = solutionsOf(db, project);
  function* records(): Generator<RecordOrReason> {
    for (const solution of rows) {
      const contests = openContests(db, solution);
      const annotations = storedAnnotations(db, solution).map((annotation) => ({
        ...annotationRecord(db, annotation, solution),
        contest: contests.get(annotation.id),
      }));
      const labelled = annotations.length > 0 && !isPathStart(project, solution);
      const facts = labelled ? loadSolutionFacts(db, project, solution) : null;
      const consensus = facts && standingConsensus(decideSolution(facts));
      const stored = { ...solutionRecord(db, solution, true), annotations };
      const record: SolutionRecord = {
        ...stored,
        ...carriedState(project, solution, stored, facts),
        ...(isHeldOut(db, solution.problemId) && { heldOut: true }),
        ...(consensus && { consensus }),
      };
      const kept = filter.annotated(record);
      yield kept ? selected(kept, solution) : "filtered";
    }
    for (const [problemId, record] of problemsWithoutSolutions(db, project)) {
      const kept = filter.annotated(record);
      yield kept ? { record: kept, problemId, solutionId: null } : "filtered";
    }
  }
  return { total, records: records() };
}

/** One record for each finished solution. */
export function fitToTrain(
  db: Db,
  project: Project,
  filter: Filter,
  withVotes: boolean,
  minConfidence = 0,
): Selection {
  const { total, rows } = solutionsOf(db, project);
  function recordOrReason(solution: Solution): RecordOrReason {
    if (isHeldOut(db, solution.problemId)) return "heldOut";
    const finished = solution.state === "done" && trainingRecord(db, project, solution, withVotes);
    if (!finished) return whyLeftOut(db, solution);
    if (finished.confidence < minConfidence) return "filtered";
    const kept = filter.consensus(finished.record, finished.votes);
    if (!kept) return "filtered";
    return selected(withVotes ? kept : withGeneration(kept), solution);
  }
  function* records(): Generator<RecordOrReason> {
    for (const solution of rows) {
      // A finished path start is exported through its paths, so it does not count as left out.
      const spent =
        isPathStart(project, solution) && solution.placement === "queue" && solution.state === "pool";
      if (!spent) yield recordOrReason(solution);
    }
  }
  return { total, records: records() };
}

/** A format by annotation has no other place for the solution's generation. PRM800K's own records say theirs. */
function withGeneration(record: SolutionRecord): SolutionRecord {
  const annotations = record.annotations.map((each) =>
    each.source?.format === "prm800k" ? each : { ...each, generation: each.generation ?? record.generation },
  );
  return { ...record, annotations };
}
