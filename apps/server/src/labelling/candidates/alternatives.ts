import { type Labels, type Offer, type Step, UserError, wantsAlternatives } from "@stepmark/core";
import type { Assignment, Db } from "@stepmark/db";
import { loadTask } from "../../store/solutions.ts";
import { type Log, offerSteps, servedAfter } from "./stored-offers.ts";

/** Enough to move the first error twice and to try again twice. */
const REQUESTS_PER_ASSIGNMENT = 5;

function textsBefore(steps: readonly Step[], index: number): string[] {
  return steps.slice(0, index).map(({ text }) => text);
}

/** Nothing here reads the gold verdict, or tells hidden gold from real work. */
export function offerAlternatives(db: Db, assignment: Assignment, index: number, log: Log): Promise<Offer> {
  const { problem, steps } = loadTask(db, assignment.solutionId);
  const step = steps[index];
  if (!step) throw new UserError("not-found", `This solution has no step at index ${index}.`, 404);
  if ((assignment.kind !== "work" && assignment.kind !== "gold") || !wantsAlternatives(step)) {
    const message =
      "The model offers no alternatives in an exam, a spot check or a trace, or beside a file's.";
    throw new UserError("not-offered", message, 409);
  }
  const wanted = {
    problem,
    before: textsBefore(steps, index),
    own: step.text,
    budget: REQUESTS_PER_ASSIGNMENT,
  };
  return offerSteps(db, assignment, wanted, log);
}

/**
 * The steps with the model's alternatives, where the labels name any. Those that came too late to be seen
 * are stored like the rest, so a submit that names none is not held to them.
 */
export function withAlternativesSeen(db: Db, assignment: Assignment, steps: Step[], labels: Labels): Step[] {
  return steps.map((step, index) => {
    if (!labels.steps[index]?.alternatives?.length || step.alternatives) return step;
    return { ...step, alternatives: servedAfter(db, assignment, textsBefore(steps, index)) ?? [] };
  });
}
