import type { StepRecord } from "@stepmark/core";

const TOP_AGENT = "main";

/** A sub-agent's steps, marked as the work of the call that started it. Those of its own sub-agents stay theirs. */
export function underCall(steps: StepRecord[], parentCallId: string, agent: string): StepRecord[] {
  return steps.map((step) =>
    step.parentCallId
      ? step
      : { ...step, parentCallId, ...(step.role === "assistant" && { agent: step.agent ?? agent }) },
  );
}

/** Names every turn where there are several agents, and none where there is one. A sub-agent's user is its caller. */
export function nameAgents(steps: StepRecord[]): void {
  const turns = steps.filter((step) => step.role === "assistant");
  const areSeveral =
    new Set(turns.map((step) => step.agent)).size > 1 || turns.some((step) => step.parentCallId);
  const callers = new Map<string | undefined, string | undefined>();
  for (const step of steps) {
    if (!areSeveral) delete step.agent;
    else if (step.role === "assistant") step.agent ??= TOP_AGENT;
    else if (step.role === "user" && step.parentCallId)
      step.agent = callers.get(step.parentCallId) ?? TOP_AGENT;
    for (const { id } of step.toolCalls ?? []) callers.set(id, step.agent);
  }
}
