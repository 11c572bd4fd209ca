import { type NecessityProbe, takesRating } from "@stepmark/core";
import { necessities, param, prepared, samples, solutions, visible } from "@stepmark/db";
import { compareAnswers } from "@stepmark/scoring";
import { hideAnswer } from "@stepmark/scoring/necessity";
import { and, eq, isNotNull } from "drizzle-orm";
import { fillPrompt } from "../../llm/prompts.ts";
import { afterThinking } from "../../llm/read-completion.ts";
import { loadTask } from "../../store/solutions.ts";
import type { Item, RunKindSpec } from "./run-kind.ts";
import { readFinalAnswer, showStep, solutionTargets } from "./solution-items.ts";

const givenAnswer = prepared((db) =>
  db
    .select({ answer: samples.answer })
    .from(samples)
    .where(and(eq(samples.solutionId, param("id")), isNotNull(samples.answer), visible(samples)))
    .prepare(),
);

/** Asks for the answer with all of a solution's steps, with none, and with each one removed in turn. */
export const necessity: RunKindSpec = {
  targets: solutionTargets,
  item({ db, project, model, template }, id): Item<string> | null {
    const { problem, steps } = loadTask(db, id);
    const hidden = hideAnswer(steps.map(showStep), givenAnswer(db).get({ id })?.answer);
    const tested = steps
      .slice(0, hidden?.steps.length)
      .flatMap((step, index) => (takesRating(step) ? [index] : []));
    if (!hidden || tested.length === 0) return null;
    const ask = (shown: string[]): string =>
      fillPrompt(template, { problem, steps: shown.length > 0 ? shown.join("\n\n") : "(none)" });
    const without = (step: number): string => ask(hidden.steps.filter((_, index) => index !== step));
    return {
      prompts: [ask(hidden.steps), ask([]), ...tested.map(without)],
      samples: 1,
      read: readShortAnswer,
      store(readings) {
        const [all, none, ...others] = readings.map(([answer]) => answer);
        if (!all || !none || !others.some(Boolean)) return false;
        // An undone import may have taken it away while the calls were out.
        if (!db.select({ id: solutions.id }).from(solutions).where(eq(solutions.id, id)).get()) return false;
        const byStep = new Map(tested.map((step, index) => [step, others[index]]));
        const probe: NecessityProbe = {
          stated: hidden.stated,
          withAll: against(hidden.stated, all),
          withNone: against(all, none),
          withoutStep: steps.map((_, step) => {
            const answer = byStep.get(step);
            return answer ? against(all, answer) : null;
          }),
        };
        db.insert(necessities)
          .values({ projectId: project.id, solutionId: id, model: model.name, probe })
          .onConflictDoUpdate({ target: [necessities.solutionId, necessities.model], set: { probe } })
          .run();
        return true;
      },
    };
  },
};

function against(before: string, answer: string): NecessityProbe["withAll"] {
  return { answer, changed: compareAnswers(answer, before) !== "same" };
}

/** A model that is asked for the answer alone may give a bare number. */
function readShortAnswer(reply: string): string {
  const bare = afterThinking(reply).trim();
  return /^-?\d[\d.,/]*$/.test(bare) ? bare.replace(/\.$/, "") : readFinalAnswer(reply);
}
