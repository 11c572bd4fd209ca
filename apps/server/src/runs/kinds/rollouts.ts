import { plural, stepText, takesRating } from "@stepmark/core";
import { compareAnswers, findFinalAnswer } from "@stepmark/scoring";
import { fillPrompt } from "../../llm/prompts.ts";
import { getSolution, loadTask } from "../../store/solutions.ts";
import type { Item, RunKindSpec } from "./run-kind.ts";
import { readFinalAnswer, showStep, solutionTargets } from "./solution-items.ts";
import { storeScores } from "./store-scores.ts";

interface StepScore {
  score: number;
  rationale: string;
}

/**
 * A step's score is the share of completions from it that reach the expected answer: the soft estimate of
 * Wang et al. (2024), "Math-Shepherd".
 */
export const rollouts: RunKindSpec = {
  targets: solutionTargets,
  item(context, id): Item<boolean> | null {
    const { db, project, options, template } = context;
    const { problem, expectedAnswer, steps } = loadTask(db, id);
    const rated = steps.flatMap((step, index) => (takesRating(step) ? [index] : []));
    const last = steps.findLast(takesRating);
    if (expectedAnswer === null || !last) return null;
    // Nothing is left to complete after the final answer, so that step takes the solution's own grade.
    const grade = findFinalAnswer(stepText(last)) === null ? null : getSolution(db, project.id, id).isCorrect;
    const asked = grade === null ? rated : rated.slice(0, -1);
    const shown = steps.map(showStep);
    return {
      prompts: asked.map((end) =>
        fillPrompt(template, { problem, steps: shown.slice(0, end + 1).join("\n\n") }),
      ),
      samples: options.samples,
      read: (reply) => compareAnswers(readFinalAnswer(reply), expectedAnswer) === "same",
      store(readings) {
        if (readings.some((outcomes) => outcomes.length === 0)) return false;
        const results = readings.map((outcomes) => scoreOf(outcomes, options.samples));
        if (grade !== null)
          results.push({
            score: Number(grade),
            rationale: `The final answer is ${grade ? "right" : "wrong"}.`,
          });
        const byStep = new Map(rated.map((step, index) => [step, results[index]]));
        return storeScores(context, id, {
          stepScores: steps.map((_, step) => byStep.get(step)?.score ?? null),
          rationales: steps.map((_, step) => byStep.get(step)?.rationale ?? null),
          ratingProbs: null,
        });
      },
    };
  },
};

/** A failed call is neither a success nor a miss. */
function scoreOf(outcomes: boolean[], asked: number): StepScore {
  const right = outcomes.filter(Boolean).length;
  const failed = outcomes.length < asked ? ` ${plural(asked - outcomes.length, "more call")} failed.` : "";
  return {
    score: right / outcomes.length,
    rationale: `${right} of ${plural(outcomes.length, "completion")} reached the expected answer.${failed}`,
  };
}
