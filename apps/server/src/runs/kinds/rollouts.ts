import { plural, type RunOptions, stepText, takesRating } from "@stepmark/core";
import { compareAnswers, findFinalAnswer } from "@stepmark/scoring";
import { canContinue, continueMessage } from "../../llm/continue-message.ts";
import { DEFAULT_PROMPTS } from "../../llm/default-prompts.ts";
import { fillPrompt, getPrompt } from "../../llm/prompts.ts";
import { afterThinking } from "../../llm/read-completion.ts";
import { getSolution, loadTask } from "../../store/solutions.ts";
import type { Item, RunKindSpec } from "./run-kind.ts";
import { showStep, solutionTargets } from "./solution-items.ts";
import { storeScores } from "./store-scores.ts";

interface StepScore {
  score: number;
  rationale: string;
}

/** How one completion ended. One that was cut off, or gives no answer, is a miss. */
type Outcome = { result: "right" | "wrong" | "cut off" | "no answer"; continued: boolean };

/**
 * A step's score is the share of completions from it that reach the expected answer, or 1 if any does: the soft and hard
 * estimates of Wang et al. (2024), "Math-Shepherd".
 */
export const rollouts: RunKindSpec = {
  targets: solutionTargets,
  item(context, id): Item<Outcome> | null {
    const { db, project, model, options, template } = context;
    const { problem, expectedAnswer, steps } = loadTask(db, id);
    const rated = steps.flatMap((step, index) => (takesRating(step) ? [index] : []));
    const last = steps.findLast(takesRating);
    if (expectedAnswer === null || !last) return null;
    // Nothing is left to complete after the final answer, so that step takes the solution's own grade.
    const grade = findFinalAnswer(stepText(last)) === null ? null : getSolution(db, project.id, id).isCorrect;
    const asked = grade === null ? rated : rated.slice(0, -1);
    const shown = steps.map(showStep);
    const starts = asked.map((end) => shown.slice(0, end + 1).join("\n\n"));
    const prompts = starts.map((start) => fillPrompt(template, { problem, steps: start }));
    // A trace is not one message, and an edited prompt is meant to be used.
    const mayContinue = !steps.some(({ role }) => role) && template === DEFAULT_PROMPTS.rollouts.text;
    return {
      prompts,
      samples: options.samples,
      async ask(client, prompt) {
        const continues = options.prefix
          ? options.prefix === "continue"
          : mayContinue && (await canContinue(client, model));
        if (!continues) return client.chat([{ role: "user", content: prompt }]);
        const task = fillPrompt(getPrompt(db, project.id, "generate").text, { problem });
        return continueMessage(client, model, task, starts[prompts.indexOf(prompt)] ?? "");
      },
      read(text, { cutAt, continued = false }) {
        if (cutAt !== undefined) return { result: "cut off", continued };
        const answer = findFinalAnswer(afterThinking(text));
        if (answer === null) return { result: "no answer", continued };
        return { result: compareAnswers(answer, expectedAnswer) === "same" ? "right" : "wrong", continued };
      },
      store(readings) {
        if (readings.some((outcomes) => outcomes.length === 0)) return false;
        const results = readings.map((outcomes) => scoreOf(outcomes, options));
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

/** A call that got no completion is neither a success nor a miss. */
function scoreOf(outcomes: Outcome[], { samples, estimate }: RunOptions): StepScore {
  const count = (result: Outcome["result"]): number =>
    outcomes.filter((each) => each.result === result).length;
  const continued = outcomes.filter((each) => each.continued).length;
  const sentences = [
    `${count("right")} of ${plural(outcomes.length, "completion")} reached the expected answer.`,
    count("cut off") > 0 && `${plural(count("cut off"), "was", "were")} cut off.`,
    count("no answer") > 0 && `${count("no answer")} gave no answer.`,
    outcomes.length < samples && `${plural(samples - outcomes.length, "more call")} failed.`,
    continued > 0 && `${continued} continued the model's own message.`,
    continued < outcomes.length && `${outcomes.length - continued} had the steps in the prompt.`,
  ];
  const share = count("right") / outcomes.length;
  return {
    score: estimate === "hard" ? Math.ceil(share) : share,
    rationale: sentences.filter(Boolean).join(" "),
  };
}
