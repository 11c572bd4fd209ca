import { isDeepStrictEqual } from "node:util";
import {
  type BrokenRule,
  checkPath,
  isPathTask,
  type Labels,
  MAX_PATH_STEPS,
  type NextSteps,
  pathOf,
  UserError,
} from "@stepmark/core";
import type { Assignment, Db } from "@stepmark/db";
import { findFinalAnswer } from "@stepmark/scoring";
import { loadTask } from "../../store/solutions.ts";
import { type Log, offerSteps, servedAfter } from "./stored-offers.ts";

export function answerOf(path: readonly string[]): string | null {
  return findFinalAnswer(path.at(-1) ?? "");
}

export async function offerNextSteps(
  db: Db,
  assignment: Assignment,
  { path, goOn }: { path: string[]; goOn: boolean },
  log: Log,
): Promise<NextSteps> {
  const { problem, steps } = loadTask(db, assignment.solutionId);
  if (!isPathTask({ steps }) || assignment.state === "submitted")
    throw new UserError(
      "not-offered",
      "Candidates are offered only for a path that is still being built.",
      409,
    );
  const answer = answerOf(path);
  if (answer !== null && !goOn) return { texts: [], failure: null, answer };
  return {
    ...(await offerSteps(db, assignment, { problem, before: path, budget: MAX_PATH_STEPS }, log)),
    answer,
  };
}

/** The rules of a path, and those that only the server can check. A step may be written without any candidates. */
export function checkSentPath(db: Db, assignment: Assignment, labels: Labels): BrokenRule | null {
  const broken = checkPath(labels);
  if (broken) return broken;
  const path = pathOf(labels.steps);
  for (const [index, { alternatives = [] }] of labels.steps.entries()) {
    const texts = alternatives.map(({ text }) => text);
    if (texts.length > 0 && !isDeepStrictEqual(texts, servedAfter(db, assignment, path.slice(0, index)))) {
      const message = `Step ${index + 1} must list the candidates that were offered for it, in their order.`;
      return { rule: "unknown-alternative", message };
    }
  }
  return labels.finishReason === "solution" && answerOf(path) === null
    ? {
        rule: "no-final-answer",
        message: 'The last step must state the final answer, as in "The answer is 7."',
      }
    : null;
}
