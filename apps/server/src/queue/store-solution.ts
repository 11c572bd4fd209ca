import { type SolutionRecord, type StepRecord, takesRating } from "@stepmark/core";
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
import { laneOfImport } from "./partitions.ts";

export interface Origin {
  projectId: number;
  importId: number | null;
}

export type StoredProblem = Omit<typeof problems.$inferSelect, "text" | "hash" | "projectId">;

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

export function findProblem(db: Db, projectId: number, text: string): StoredProblem | undefined {
  return problemByHash(db).get({ projectId, hash: problemHash(text) });
}

export function findSolution(db: Db, projectId: number, hash: Buffer): Solution | undefined {
  return solutionByHash(db).get({ projectId, hash });
}

export function storeProblem(
  db: Db,
  origin: Origin,
  {
    problem: text,
    expectedAnswer,
    referenceSolution,
  }: Pick<SolutionRecord, "problem" | "expectedAnswer" | "referenceSolution">,
): StoredProblem {
  const values = { ...origin, expectedAnswer, referenceSolution };
  return { ...values, id: insertProblem(db, { ...values, text, hash: problemHash(text) }) };
}

type NewSolution = Pick<Solution, "problemId" | "hash" | "isCorrect" | "generation"> & {
  steps: StepRecord[];
  placement: "pool" | "queue" | "withdrawn";
  /** Set for a task of `branching`, which is queued with no steps. */
  isProblem?: boolean;
};

/** Stores a solution in the state that it has while nobody has labelled it, unless `amend` changes that. */
export function storeSolution(
  db: Db,
  origin: Origin,
  { steps, placement, isProblem = false, problemId, hash, isCorrect, generation }: NewSolution,
  amend?: (row: Solution) => void,
): Solution {
  const queued = placement === "queue" && origin.importId !== null && (isProblem || steps.some(takesRating));
  const rest = placement === "withdrawn" ? placement : "pool";
  // Spelled out: in Node 20, adding to an object that starts with a spread costs more than the insert.
  const row: Solution = {
    id: 0,
    projectId: origin.projectId,
    importId: origin.importId,
    problemId,
    hash,
    isCorrect,
    generation,
    stepCount: steps.some(takesRating) ? steps.length : 0,
    draw: drawOf(hash),
    placement: queued ? "queue" : rest,
    state: queued ? "queued" : rest,
    lane: queued ? laneOfImport(origin.importId ?? 0) : null,
    position: queued ? 0 : null,
    round: 1,
    prioritised: false,
    firstError: null,
    disagreed: false,
    reviewReason: null,
  };
  amend?.(row);
  row.id = insertSolution(db, row);
  insertSteps(db, { solutionId: row.id, steps });
  return row;
}
