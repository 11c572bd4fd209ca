import {
  type AnnotationRecord,
  buildsPaths,
  firstErrorOf,
  type Image,
  isPathTask,
  type SolutionRecord,
  type StepRecord,
  takesRating,
} from "@stepmark/core";
import {
  type Db,
  inserter,
  param,
  prepared,
  problems,
  type Solution,
  solutionSteps,
  solutions,
} from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { drawOf, problemHash } from "../store/identity.ts";
import type { Project } from "../store/projects.ts";
import { hasStepsToRate } from "../store/solution-kinds.ts";
import { deriveSolutionState } from "./derive-solution-state.ts";
import { partitionOfImport } from "./partitions.ts";
import { factsFrom } from "./solution-facts.ts";
import { loadWeighing } from "./stored-weights.ts";

export interface Origin {
  projectId: number;
  importId: number | null;
}

export type StoredProblem = Omit<typeof problems.$inferSelect, "text" | "images" | "hash" | "projectId">;

const problemByHash = prepared((db) =>
  db
    .select({
      id: problems.id,
      importId: problems.importId,
      expectedAnswer: problems.expectedAnswer,
      referenceSolution: problems.referenceSolution,
    })
    .from(problems)
    .where(and(eq(problems.projectId, param("projectId")), eq(problems.hash, param("hash"))))
    .prepare(),
);
const solutionByHash = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(and(eq(solutions.projectId, param("projectId")), eq(solutions.hash, param("hash"))))
    .prepare(),
);
const insertProblem = inserter(problems);
const insertSolution = inserter(solutions);
const insertSteps = inserter(solutionSteps);

export function findProblem(
  db: Db,
  projectId: number,
  text: string,
  images?: Image[],
): StoredProblem | undefined {
  return problemByHash(db).get({ projectId, hash: problemHash(text, images) });
}

export function findSolution(db: Db, projectId: number, hash: Buffer): Solution | undefined {
  return solutionByHash(db).get({ projectId, hash });
}

export function storeProblem(
  db: Db,
  origin: Origin,
  {
    problem: text,
    images,
    expectedAnswer,
    referenceSolution,
  }: Pick<SolutionRecord, "problem" | "images" | "expectedAnswer" | "referenceSolution">,
): StoredProblem {
  const values = { ...origin, expectedAnswer, referenceSolution };
  return {
    ...values,
    id: insertProblem(db, { ...values, text, images: images ?? null, hash: problemHash(text, images) }),
  };
}

type NewSolution = Pick<Solution, "problemId" | "hash" | "isCorrect" | "generation"> &
  Pick<SolutionRecord, "tools" | "patch"> & {
    steps: StepRecord[];
    placement: "pool" | "queue" | "withdrawn";
    /** Those that the caller is about to store with it, so that its state is right from the start. */
    annotations?: AnnotationRecord[];
    ownSettings?: Solution["ownSettings"];
  };

const UNCLAIMED = { contested: false, leases: 0, someoneElseCan: () => false };

/** Stores a new solution. Only an import queues one at once, in a part of the queue that stays shut until it ends. */
export function storeSolution(
  db: Db,
  project: Project,
  importId: number | null,
  {
    steps,
    tools,
    patch,
    placement,
    annotations = [],
    ownSettings = null,
    problemId,
    hash,
    isCorrect,
    generation,
  }: NewSolution,
): Solution {
  const stepCount = steps.some(takesRating) ? steps.length : 0;
  const queued =
    placement === "queue" &&
    importId !== null &&
    (hasStepsToRate({ stepCount }) || (buildsPaths(project.protocol) && isPathTask({ steps })));
  const row: Solution = {
    id: 0,
    projectId: project.id,
    importId,
    problemId,
    hash,
    isCorrect,
    generation,
    stepCount,
    draw: drawOf(hash),
    placement: placement === "queue" && !queued ? "pool" : placement,
    queuePartition: queued ? partitionOfImport(importId) : null,
    position: queued ? 0 : null,
    round: 1,
    prioritised: false,
    ownSettings,
    state: "pool",
    firstError: null,
    disagreed: false,
    reviewReason: null,
  };
  const ofRound = annotations
    .filter(({ superseded }) => !superseded)
    .map(({ labeler, kind, standing, tieBreak, labels }, index) => ({
      id: index + 1,
      userId: null,
      labeler,
      kind,
      standing,
      tieBreak,
      labels,
      firstError: firstErrorOf(labels),
    }));
  const facts = factsFrom(project, row, ofRound, {
    ...UNCLAIMED,
    weighing: loadWeighing(db, project, row, ofRound),
  });
  Object.assign(row, deriveSolutionState(row, facts).columns);
  row.id = insertSolution(db, row);
  insertSteps(db, { solutionId: row.id, steps, tools: tools?.length ? tools : null, patch: patch ?? null });
  return row;
}
