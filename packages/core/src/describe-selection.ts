import type { HeldOutResult } from "./api/scorers.ts";
import type { SelectionMethod, SelectionResult } from "./selection.ts";
import { formatNumber, plural } from "./wording.ts";

const NOTHING: Record<SelectionMethod, string> = {
  convincing:
    "It takes scored solutions from the pool, outside the held-out problems. Import more into the pool, or lower the wrong share.",
  uniform: "It takes solutions from the pool, outside the held-out problems. Import more into the pool.",
  "least-sure":
    "It takes scored solutions from the pool, outside the held-out problems. Import more into the pool.",
  disagreement: "The scorer disputes no finished solution outside the held-out problems.",
  "held-out":
    "No solution of a held-out problem is in the pool. Hold problems out, or import their solutions.",
};

export function describeSelection(
  { generation, solutions, dryRun, candidates, problems, wrongAnswers }: SelectionResult,
  method: SelectionMethod,
): { headline: string; detail: string } {
  if (generation === null) return { headline: "There is nothing to select.", detail: NOTHING[method] };
  return {
    headline: `${dryRun ? "Would queue" : "Queued"} ${plural(solutions, "solution")} as generation ${generation}.`,
    detail: `Chosen from ${plural(candidates, "candidate")}: ${plural(problems, "problem")}, ${plural(wrongAnswers, "wrong answer")}.`,
  };
}

export function describeHeldOut({ added, unseen, total }: HeldOutResult): string {
  const later = unseen > 0 ? ` ${formatNumber(unseen)} of them had not been imported before.` : "";
  return `Held out ${plural(added, "more problem")}, making ${formatNumber(total)}.${later}`;
}

/** A score in three significant digits, since a long solution's can be tiny. */
export function formatScore(score: number | null): string {
  if (score === null) return "-";
  return score !== 0 && Math.abs(score) < 0.001 ? score.toExponential(1) : score.toFixed(3);
}
