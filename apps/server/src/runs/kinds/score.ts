import { plural, takesRating } from "@stepmark/core";
import { CallFailed } from "../../llm/call-failed.ts";
import { loadTask } from "../../store/solutions.ts";
import { REWARD_MODELS } from "../rewards/index.ts";
import type { Item, RunKindSpec } from "./run-kind.ts";
import { showStep, solutionTargets } from "./solution-items.ts";
import { storeScores } from "./store-scores.ts";

/** Asks a served reward model for the scores of each solution. */
export const score: RunKindSpec = {
  targets: solutionTargets,
  item(context, id): Item<number[]> | null {
    const { problem, steps } = loadTask(context.db, id);
    const rated = steps.flatMap((step, index) => (takesRating(step) ? [index] : []));
    if (rated.length === 0 || !context.model.reward) return null;
    const model = REWARD_MODELS[context.model.reward];
    const texts = rated.map((end, index) =>
      steps
        .slice((rated[index - 1] ?? -1) + 1, end + 1)
        .map(showStep)
        .join("\n\n"),
    );
    const requests = model.requests({ problem, steps: texts });
    const expected = model.scores === "steps" ? rated.length / requests.length : 1;
    return {
      prompts: requests.map((request) => JSON.stringify(request)),
      samples: 1,
      async ask(client, request) {
        const scores = await model.ask(client, JSON.parse(request)).catch((error) => {
          if (error instanceof CallFailed) error.message = `Solution ${id}: ${error.message}`;
          throw error;
        });
        return { text: JSON.stringify(scores) };
      },
      read(text) {
        const scores: number[] = JSON.parse(text);
        if (scores.length === expected) return scores;
        throw new CallFailed(
          "malformed",
          `Solution ${id}: the reply has ${plural(scores.length, "score")} for ${plural(expected, "step")}.`,
        );
      },
      store(readings) {
        if (readings.some((replies) => replies.length === 0)) return false;
        const scores = readings.flat(2);
        if (model.scores === "outcome") return storeScores(context, id, { ormScore: scores[0] });
        return storeScores(context, id, {
          stepScores: steps.map((_, step) => scores[rated.indexOf(step)] ?? null),
        });
      },
    };
  },
};
