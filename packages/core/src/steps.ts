import type { Step } from "./solution.ts";

/** System, user and tool turns of a trace are context: they are numbered, and take no rating. */
export function takesRating(step: Pick<Step, "role">): boolean {
  return step.role === undefined || step.role === "assistant";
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
