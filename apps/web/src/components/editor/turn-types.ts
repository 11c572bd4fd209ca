import type { Step } from "@stepmark/core";

export const TURN_TYPES = {
  system: "System",
  user: "User",
  assistant: "Assistant",
  call: "Calls",
  tool: "Results",
} as const;
export type TurnType = keyof typeof TURN_TYPES;

export function turnTypeOf(step: Step): TurnType {
  if (step.toolCalls?.length) return "call";
  // Anthropic's results arrive in a user turn.
  if (step.role === "user" && step.toolResults?.length && !step.text.trim()) return "tool";
  return step.role ?? "assistant";
}
