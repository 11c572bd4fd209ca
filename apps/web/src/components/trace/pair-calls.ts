import type { Step, ToolCall, ToolResult } from "@stepmark/core";

export interface Pairs {
  resultsOf: Map<ToolCall, ToolResult[]>;
  callOf: Map<ToolResult, { call: ToolCall; step: number }>;
  /** For a sub-agent's step, the call that started it. `depth` is 1 under the main agent. */
  parentOf: Map<Step, { call: ToolCall; step: number; depth: number }>;
}

const known = new WeakMap<readonly Step[], Pairs>();

/** Pairs each result with the nearest earlier call that it can answer, since ids repeat within a trace. */
export function pairCalls(steps: readonly Step[]): Pairs {
  const cached = known.get(steps);
  if (cached) return cached;
  const pairs: Pairs = { resultsOf: new Map(), callOf: new Map(), parentOf: new Map() };
  const calls: { call: ToolCall; step: number }[] = [];
  for (const [step, turn] of steps.entries()) {
    const { toolCalls = [], toolResults = [], parentCallId } = turn;
    const parent = parentCallId && calls.findLast(({ call }) => call.id === parentCallId);
    if (parent) {
      const above = pairs.parentOf.get(steps[parent.step] ?? turn)?.depth ?? 0;
      pairs.parentOf.set(turn, { ...parent, depth: above + 1 });
    }
    calls.push(...toolCalls.map((call) => ({ call, step })));
    for (const result of toolResults) {
      const fitting = calls.filter(({ call }) => canAnswer(result, call));
      // Calls made in one turn are answered in their order.
      const nearest = fitting.filter((each) => each.step === fitting.at(-1)?.step);
      const made = nearest.find(({ call }) => !pairs.resultsOf.has(call)) ?? nearest.at(-1);
      if (!made) continue;
      pairs.callOf.set(result, made);
      pairs.resultsOf.set(made.call, [...(pairs.resultsOf.get(made.call) ?? []), result]);
    }
  }
  known.set(steps, pairs);
  return pairs;
}

function canAnswer(result: ToolResult, call: ToolCall): boolean {
  if (result.callId && call.id) return result.callId === call.id;
  return !result.name || result.name === call.name;
}
