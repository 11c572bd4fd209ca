import {
  API_PREFIX,
  isLongReasoning,
  type Task,
  type TaskStep,
  takesRating,
  UserError,
} from "@stepmark/core";
import {
  type Db,
  param,
  prepared,
  problems,
  type Solution,
  solutionSteps,
  solutions,
  visible,
} from "@stepmark/db";
import { findFirstAnswer } from "@stepmark/scoring";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { presentImages } from "./images/present-images.ts";

const byId = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(and(eq(solutions.id, param("id")), visible(solutions)))
    .prepare(),
);

export function getSolution(db: Db, projectId: number, id: number): Solution {
  const solution = byId(db).get({ id });
  if (solution?.projectId !== projectId)
    throw new UserError("not-found", "This project has no such solution.", 404);
  return solution;
}

const textById = prepared((db) =>
  db
    .select({
      problem: problems.text,
      expectedAnswer: problems.expectedAnswer,
      images: problems.images,
      steps: solutionSteps.steps,
      tools: solutionSteps.tools,
      patch: solutionSteps.patch,
    })
    .from(solutions)
    .innerJoin(problems, eq(problems.id, solutions.problemId))
    .innerJoin(solutionSteps, eq(solutionSteps.solutionId, solutions.id))
    .where(eq(solutions.id, param("id")))
    .prepare(),
);

/** Where a screen gets a task's pictures. An annotator's addresses name the assignment, and so say nothing of the solution. */
type Viewer = { assignment: string } | { project: string };

/**
 * A solution as an annotator may see it. Alternatives at only some steps would hint at the error.
 * Without a `viewer`, as for a model's prompt, each picture is a line of text.
 */
export function loadTask(db: Db, solutionId: number, viewer?: Viewer): Task {
  const stored = textById(db).get({ id: solutionId });
  if (!stored) throw new UserError("not-found", "This solution has been deleted.", 404);
  const offered = stored.steps.filter(takesRating).every((step) => step.alternatives?.length);
  const steps = stored.steps.map(
    ({ extra, alternatives, ...step }): TaskStep => ({
      ...step,
      ...(offered && alternatives && { alternatives }),
      ...(extra?.think === true && { isThinking: true }),
    }),
  );
  const { problem, expectedAnswer, images, tools, patch } = stored;
  const texts =
    viewer &&
    isLongReasoning(steps) &&
    steps.map((step) => (takesRating(step) ? `${step.thinking ?? ""}\n${step.text}` : ""));
  const answerStep = texts ? findFirstAnswer(problem, texts) : null;
  const task = {
    problem,
    expectedAnswer,
    steps,
    ...(images && { images }),
    ...(tools && { tools }),
    ...(patch && { patch }),
    ...(answerStep !== null && { answerStep }),
  };
  return presentImages(task, (hash) => {
    if (!viewer) return null;
    const owner =
      "assignment" in viewer
        ? `assignments/${viewer.assignment}`
        : `projects/${encodeURIComponent(viewer.project)}/solutions/${solutionId}`;
    return `${API_PREFIX}/${owner}/images/${hash}`;
  });
}

export function loadReferenceSolution(db: Db, solution: Solution): string | null {
  return (
    db
      .select({ text: problems.referenceSolution })
      .from(problems)
      .where(eq(problems.id, solution.problemId))
      .get()?.text ?? null
  );
}

/** The start of a solution's problem, for a row of a list. */
export function problemExcerpt(solutionId: SQL.Aliased | SQL | { getSQL(): SQL }): SQL<string> {
  return sql<string>`(select substr(p.text, 1, 400) from solutions s join problems p on p.id = s.problem_id where s.id = ${solutionId})`;
}
