import { takesRating } from "@stepmark/core";
import { stepScoresOf } from "@stepmark/scoring";
import { fillPrompt } from "../../llm/prompts.ts";
import { loadTask } from "../../store/solutions.ts";
import { chancesOf } from "../judging/rating-chances.ts";
import { readVerdicts, type StepVerdict } from "./read-verdicts.ts";
import type { Item, RunKindSpec } from "./run-kind.ts";
import { showStep, solutionTargets } from "./solution-items.ts";
import { storeScores } from "./store-scores.ts";

/** One call for each solution, which rates all its steps. */
export const judge: RunKindSpec = {
  targets: solutionTargets,
  item(context, id): Item<(StepVerdict | null)[]> | null {
    const { problem, expectedAnswer, steps } = loadTask(context.db, id);
    const rated = steps.map(takesRating);
    if (!rated.includes(true)) return null;
    const shown = steps.map(
      (step, index) => `[Step ${index + 1}${rated[index] ? "" : ", context"}]\n${showStep(step)}`,
    );
    const values = { problem, steps: shown.join("\n\n"), expected_answer: expectedAnswer ?? "not known" };
    return {
      prompts: [fillPrompt(context.template, values)],
      samples: 1,
      read: (reply) => readVerdicts(reply, rated),
      store(readings) {
        const verdicts = readings[0]?.[0];
        if (!verdicts) return false;
        const ratingProbs = verdicts.map((each) => each && chancesOf(each.rating, each.confidence));
        return storeScores(context, id, {
          ratingProbs,
          stepScores: [...(stepScoresOf({ ratingProbs }) ?? [])],
          rationales: verdicts.map((each) => each?.rationale ?? null),
        });
      },
    };
  },
};
