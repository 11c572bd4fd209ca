import { UserError } from "@stepmark/core";
import { type Db, imports, samples } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { findProblem, findSolution, storeProblem, storeSolution } from "../../queue/store-solution.ts";
import { solutionHash } from "../../store/identity.ts";
import type { Project } from "../../store/projects.ts";

/** Puts one typed solution in the pool, unless it is stored already, and returns its id. Call it in a transaction. */
export function addSolution(
  db: Db,
  project: Project,
  typed: { problem: string; expectedAnswer: string | null; steps: string[] },
): number {
  const origin = { projectId: project.id, importId: null };
  // The new solution might refer to a problem of the unfinished import, which is deleted if that fails.
  if (
    db
      .select()
      .from(imports)
      .where(and(eq(imports.hidden, true), eq(imports.projectId, project.id)))
      .get()
  ) {
    throw new UserError(
      "import-running",
      "An import into this project is unfinished. Try again when it has ended, or after the next one.",
      409,
    );
  }
  const steps = typed.steps.map((text) => ({ text }));
  const hash = solutionHash(typed.problem, steps);
  const stored = findSolution(db, project.id, hash);
  if (stored) return stored.id;

  const problem =
    findProblem(db, project.id, typed.problem) ??
    storeProblem(db, origin, { ...typed, referenceSolution: null });
  const { id } = storeSolution(db, project, null, {
    problemId: problem.id,
    hash,
    steps,
    placement: "pool",
    isCorrect: null,
    generation: null,
  });
  db.insert(samples)
    .values({
      ...origin,
      problemId: problem.id,
      solutionId: id,
      key: `typed-${hash.toString("hex").slice(0, 12)}`,
      metadata: {},
    })
    .run();
  return id;
}
