import { readFileSync } from "node:fs";
import { type AssignmentView, type Labels, type StepLabel, takesRating } from "@stepmark/core";

/** An entry of a sample's `model-labels.json`. */
interface ModelLabels {
  /** How the problem starts. */
  problem: string;
  steps: Record<number, StepLabel>;
  outcome?: Labels["outcome"];
}

/** The model-labelled answer to one of the sample tasks. */
export function modelLabelsFor(file: string, task: AssignmentView): Labels {
  const all: ModelLabels[] = JSON.parse(readFileSync(file, "utf8"));
  const found = all.find(({ problem }) => task.problem.startsWith(problem));
  if (!found) throw new Error(`${file} has no labels for "${task.problem}".`);
  const offersTags = all.some(({ steps }) => Object.values(steps).some(({ tags }) => tags));
  const steps = task.steps.map(
    (step, index): StepLabel =>
      takesRating(step)
        ? { ...(offersTags && { tags: [] }), ...(found.steps[index] ?? { rating: 1 }) }
        : { rating: null },
  );
  const finishReason = steps.some(({ rating }) => rating === -1) ? "found_error" : "solution";
  return { steps, finishReason, outcome: found.outcome };
}
