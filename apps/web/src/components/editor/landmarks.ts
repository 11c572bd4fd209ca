import { isLongReasoning, reasoningTurnOf, type Task, type TaskStep, takesRating } from "@stepmark/core";
import { turnTypeOf } from "./turn-types.ts";

export const SECTION_TITLES = { thinking: "Thinking", reply: "Reply" };

/** Long reasoning and every trace get an outline and a search. */
export function hasOutline({ steps }: Task): boolean {
  return isLongReasoning(steps) || steps.some((step) => step.role);
}

export function sectionStartingAt(steps: readonly TaskStep[], index: number): "thinking" | "reply" | null {
  const [before, step] = [steps[index - 1], steps[index]];
  if (!step || !takesRating(step) || !!step.isThinking === !!before?.isThinking) return null;
  return step.isThinking ? "thinking" : "reply";
}

/** The steps where the model changes course, or where a trace's user speaks again. */
export function turnsOf(steps: readonly TaskStep[]): number[] {
  return steps.flatMap((step, index) =>
    (takesRating(step) ? reasoningTurnOf(step.thinking || step.text) : turnTypeOf(step) === "user")
      ? index
      : [],
  );
}

/** Where J and K stop: at the turns, where thinking starts and ends, and where the final answer first appears. */
export function landmarksOf({ steps, answerStep }: Task): number[] {
  const turns = new Set(turnsOf(steps));
  return [...steps.keys()].filter(
    (index) => turns.has(index) || index === answerStep || sectionStartingAt(steps, index),
  );
}
