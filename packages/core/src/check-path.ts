/** The rules of `branching`. A path is sent as one label a step, with all its candidates as `alternatives`. */
import type { Labels, StepLabel } from "./annotation.ts";
import type { BrokenRule } from "./check-labels.ts";

/** The longest path in the test split of PRM800K's phase 1 has 53 steps. */
export const MAX_PATH_STEPS = 100;

/** The text that a path takes at a step: the chosen candidate, else the written step. */
export function takenAt({ alternatives, chosen, written }: StepLabel): string | undefined {
  return chosen === undefined ? written : alternatives?.[chosen]?.text;
}

export function pathOf(steps: readonly StepLabel[]): string[] {
  return steps.flatMap((step) => takenAt(step) ?? []);
}

/** The candidates that a path may continue from, and whether a step may be written. None until all are rated. */
export function waysToContinue({ alternatives = [] }: StepLabel): { candidates: number[]; write: boolean } {
  const rated = (rating: number | null): number[] =>
    alternatives.flatMap((each, index) => (each.rating === rating ? index : []));
  if (rated(null).length > 0) return { candidates: [], write: false };
  const write = rated(1).length === 0;
  return { candidates: rated(write ? 0 : 1), write };
}

/** The first rule that a path breaks, or null. */
export function checkPath({ steps, finishReason, outcome }: Labels): BrokenRule | null {
  if (finishReason === "found_error" || outcome)
    return {
      rule: "not-a-path",
      message: "A path ends as solution, give_up or bad_problem, with no outcome.",
    };
  if (steps.length > MAX_PATH_STEPS + 1 || pathOf(steps).length > MAX_PATH_STEPS)
    return { rule: "too-many-steps", message: `A path has at most ${MAX_PATH_STEPS} steps.` };
  for (const [index, step] of steps.entries()) {
    const broken = checkStep(step, finishReason !== "solution" && index === steps.length - 1);
    if (broken) return { rule: broken[0], message: `Step ${index + 1} ${broken[1]}.`, step: index };
  }
  return null;
}

function checkStep(step: StepLabel, mayBeOpen: boolean): [rule: string, predicate: string] | null {
  const { rating, alternatives, chosen, written, ...rest } = step;
  if (rating !== null || Object.keys(rest).length > 0)
    return ["not-a-path", "of a path takes only a null rating, alternatives, and chosen or written"];
  if (chosen === undefined && written === undefined)
    return mayBeOpen ? null : ["no-way-on", "needs a chosen candidate or a written step"];
  if (alternatives?.some((each) => each.rating === null))
    return ["alternatives-unrated", "has candidates that need a rating"];
  const ways = waysToContinue(step);
  const allowed =
    chosen === undefined
      ? ways.write && written?.trim()
      : written === undefined && ways.candidates.includes(chosen);
  return allowed
    ? null
    : [
        "wrong-way-on",
        "must go on from a positive candidate or, with none, from a neutral one or a written step",
      ];
}
