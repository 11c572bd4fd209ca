import type { StepLabel } from "./annotation.ts";
import type { Step } from "./solution.ts";

/** System, user and tool turns of a trace are context: they are numbered, and take no rating. */
export function takesRating(step: Pick<Step, "role">): boolean {
  return step.role === undefined || step.role === "assistant";
}

/** A solution with more steps than this is too long to take in at a glance. */
const LONG_SOLUTION = 40;

/** Whether a reader needs help to find their way: the solution is long, or has a model's thinking among its steps. */
export function isLongReasoning(steps: readonly { text: string; isThinking?: boolean }[]): boolean {
  return steps.length > LONG_SOLUTION || steps.some((step) => step.isThinking);
}

/** A step as plain text, for search and for formats whose steps are strings. */
export function stepText(step: Step): string {
  if (!step.thinking && !step.toolCalls && !step.toolResults) return step.text;
  return [
    step.thinking,
    step.text,
    ...(step.toolCalls ?? []).map((call) => `${call.name}(${call.arguments})`),
    ...(step.toolResults ?? []).map((result) => result.text),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function isUntouched(label: StepLabel): boolean {
  return label.rating === null && Object.keys(label).length === 1;
}
