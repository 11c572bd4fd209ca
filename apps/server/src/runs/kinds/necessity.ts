import { type NecessityProbe, seededRandom, shuffled, takesRating } from "@stepmark/core";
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

/** Asks for the answer with all of a solution's steps, with none, and with each one removed in turn. As options, also shuffled, and with each one alone. */
export const necessity: RunKindSpec = {
  targets: solutionTargets,
  item({ db, project, model, template, options }, id): Item<string> | null {
    const { problem, steps } = loadTask(db, id);
    const hidden = hideAnswer(steps.map(showStep), givenAnswer(db).get({ id })?.answer);
    const tested = steps
      .slice(0, hidden?.steps.length)
      .flatMap((step, index) => (takesRating(step) ? [index] : []));
    if (!hidden || tested.length === 0) return null;
    const ask = (shown: string[]): string =>
      fillPrompt(template, { problem, steps: shown.length > 0 ? shown.join("\n\n") : "(none)" });
    const without = (step: number): string => ask(hidden.steps.filter((_, index) => index !== step));
    const alone = options.sufficiency ? tested.map((step) => ask(hidden.steps.slice(step, step + 1))) : [];
    const reordered = options.shuffle && hidden.steps.length > 1 ? [ask(inAnotherOrder(hidden.steps))] : [];
    return {
      prompts: [ask(hidden.steps), ask([]), ...tested.map(without), ...alone, ...reordered],
      samples: 1,
      read: readShortAnswer,
      store(readings) {
        const [all, none, ...rest] = readings.map(([answer]) => answer);
        const others = rest.splice(0, tested.length);
        const fromOne = rest.splice(0, alone.length);
        const [whenShuffled] = rest;
        if (!all || !none || !others.some(Boolean)) return false;
        // An undone import may have taken it away while the calls were out.
        if (!db.select({ id: solutions.id }).from(solutions).where(eq(solutions.id, id)).get()) return false;
        const byStep = (answers: (string | undefined)[]): NecessityProbe["withoutStep"] =>
          steps.map((_, step) => {
            const answer = answers[tested.indexOf(step)];
            return answer ? against(all, answer) : null;
          });
        const earlier = db
          .select()
          .from(necessities)
          .where(and(eq(necessities.solutionId, id), eq(necessities.model, model.name)))
          .get()?.probe;
        const probe: NecessityProbe = {
          // What an earlier run's options found stays, as long as it compares with the same answer.
          ...(earlier?.withAll.answer === all && earlier),
          stated: hidden.stated,
          withAll: against(hidden.stated, all),
          withNone: against(all, none),
          withoutStep: byStep(others),
          ...(fromOne.some(Boolean) && { onlyStep: byStep(fromOne) }),
          ...(whenShuffled && { shuffled: against(all, whenShuffled) }),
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

/** The same order each time, so that its reply is paid for once, and never the given one. */
function inAnotherOrder(steps: string[]): string[] {
  const drawn = shuffled(steps, seededRandom(steps.join()));
  return drawn.every((step, index) => step === steps[index]) ? steps.toReversed() : drawn;
}

function against(before: string, answer: string): NecessityProbe["withAll"] {
  return { answer, changed: compareAnswers(answer, before) !== "same" };
}

/** A model that is asked for the answer alone may give a bare number. */
function readShortAnswer(reply: string): string {
  const bare = afterThinking(reply).trim();
  return /^-?\d[\d.,/]*$/.test(bare) ? bare.replace(/\.$/, "") : readFinalAnswer(reply);
}
