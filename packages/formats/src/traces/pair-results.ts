import type { StepRecord, ToolCall } from "@stepmark/core";

/**
 * Names each result after its call. Ids repeat within a trace, so that is the latest turn's first unanswered call
 * with its id, else the nearest earlier one. A result without an id answers the latest turn's calls in order.
 */
export function pairResults(steps: StepRecord[]): void {
  const byId = new Map<string, ToolCall>();
  const waiting = new Map<string | undefined, ToolCall[]>();
  for (const { toolCalls, toolResults, parentCallId, role } of steps) {
    if (toolCalls || role === "assistant") waiting.set(parentCallId, [...(toolCalls ?? [])]);
    for (const call of toolCalls ?? []) if (call.id) byId.set(call.id, call);
    const unanswered = waiting.get(parentCallId) ?? [];
    for (const result of toolResults ?? []) {
      const call = result.callId
        ? (unanswered.find(({ id }) => id === result.callId) ?? byId.get(result.callId))
        : unanswered[0];
      if (!call) continue;
      if (unanswered.includes(call)) unanswered.splice(unanswered.indexOf(call), 1);
      result.name ??= call.name;
      if (call.id) result.callId = call.id;
    }
  }
}
