/** A path is stored as a record of PRM800K's phase 1 is: a solution of the steps taken, with one annotation. */

import { type JsonObject, type Labels, pathOf, type StepLabel, type Task, UserError } from "@stepmark/core";
import { type Assignment, annotations, type Db, imports, problems, samples } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { findSolution, storeSolution } from "../queue/store-solution.ts";
import { gradeAnswer } from "../store/grade-answers.ts";
import { solutionHash } from "../store/identity.ts";
import type { Project } from "../store/projects.ts";
import { getSolution } from "../store/solutions.ts";
import { answerOf } from "./candidates/next-steps.ts";

/** The chosen candidate becomes the step, and `source` remembers where it stood among the others. */
export function asStored({ expectedAnswer }: Task, sent: Labels): { labels: Labels; source: JsonObject } {
  const steps = sent.steps.map(({ alternatives = [], chosen, written }): StepLabel => {
    const others = alternatives.filter((_, index) => index !== chosen);
    return {
      rating: alternatives[chosen ?? -1]?.rating ?? null,
      ...(others.length > 0 && { alternatives: others }),
      ...(written !== undefined && { written }),
    };
  });
  const places = sent.steps.flatMap(({ chosen }, index) => (chosen ? [[index, { own: chosen }]] : []));
  return {
    labels: { ...sent, steps },
    source: {
      format: "prm800k",
      phase: 1,
      question: expectedAnswer === null ? {} : { ground_truth_answer: expectedAnswer },
      ...(places.length > 0 && { steps: Object.fromEntries(places) }),
    },
  };
}

/** Stores the path's solution unless it is known, and says where its annotation goes. */
export function storePath(
  db: Db,
  project: Project,
  { projectId, solutionId: startId }: Assignment,
  { expectedAnswer }: Task,
  sent: Labels,
): Pick<Assignment, "solutionId" | "round" | "tieBreak"> {
  const path = pathOf(sent.steps);
  const steps = path.map((text) => ({ text }));
  const { problemId, generation } = getSolution(db, projectId, startId);
  const problem = db.select().from(problems).where(eq(problems.id, problemId)).get();
  const hash = solutionHash(problem?.text ?? "", steps, problem?.images ?? []);
  const known = findSolution(db, projectId, hash);
  if (known) {
    const from = db
      .select()
      .from(imports)
      .where(eq(imports.id, known.importId ?? 0))
      .get();
    if (from?.hidden)
      throw new UserError(
        "import-running",
        "An unfinished import holds this very path. Send it again later.",
        503,
      );
    const labelled = db.select().from(annotations).where(eq(annotations.solutionId, known.id)).get();
    // A path is annotated twice only when two people built the same one. Marking the second as a tie-break keeps it
    // out of the agreement figures, which it would inflate.
    return { solutionId: known.id, round: known.round, tieBreak: path.length > 0 && labelled !== undefined };
  }

  const answer = sent.finishReason === "solution" ? answerOf(path) : null;
  const isCorrect = gradeAnswer(answer, expectedAnswer);
  const origin = { projectId, importId: null };
  const { id, round } = storeSolution(db, project, null, {
    problemId,
    hash,
    steps,
    placement: "pool",
    isCorrect,
    generation,
  });
  const metadata = db.select().from(samples).where(eq(samples.solutionId, startId)).get()?.metadata ?? {};
  const key = `path-${hash.toString("hex")}`;
  db.insert(samples)
    .values({ ...origin, problemId, solutionId: id, key, answer, metadata })
    .run();
  return { solutionId: id, round, tieBreak: false };
}
