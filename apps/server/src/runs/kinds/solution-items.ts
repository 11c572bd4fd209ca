import { type Step, stepText } from "@stepmark/core";
import { solutions, visible } from "@stepmark/db";
import { findFinalAnswer } from "@stepmark/scoring";
import { and, eq, ne, sql } from "drizzle-orm";
import { CallFailed } from "../../llm/call-failed.ts";
import { afterThinking } from "../../llm/read-completion.ts";
import type { RunContext, Target } from "./run-kind.ts";

const SCOPES = {
  all: ne(solutions.state, "withdrawn"),
  pool: eq(solutions.state, "pool"),
  labelled: eq(solutions.state, "done"),
  gold: eq(solutions.state, "gold"),
};

const hasPictures = sql`exists (select 1 from image_uses u
  where u.solution_id = solutions.id or u.problem_id = solutions.problem_id)`.mapWith(Boolean);

/** The first `limit` solutions in import order, so that the same options always mean the same work. */
export function solutionTargets({ db, project, options }: RunContext): Target[] {
  return db
    .select({ id: solutions.id, problemId: solutions.problemId, hasPictures })
    .from(solutions)
    .where(and(eq(solutions.projectId, project.id), SCOPES[options.only], visible(solutions)))
    .orderBy(solutions.id)
    .limit(options.limit ?? Number.MAX_SAFE_INTEGER)
    .all()
    .sort((a, b) => a.problemId - b.problemId);
}

/** A step as a model is shown it. */
export function showStep(step: Step): string {
  return step.role ? `${step.role}: ${stepText(step)}` : stepText(step);
}

export function readFinalAnswer(reply: string): string {
  const answer = findFinalAnswer(afterThinking(reply));
  if (answer === null) throw new CallFailed("malformed", "The reply states no final answer.");
  return answer;
}
