import type { JsonObject, StepRecord } from "@stepmark/core";
import type { Count } from "../../readers/reader.ts";
import { toSteps } from "../dialects.ts";
import { decoded, firstText, objectOf, objectsOf } from "../loose-json.ts";
import { isToolDefinition, messagesIn } from "./payloads.ts";
import type { Span, SpanTree } from "./span.ts";

export interface ModelCall {
  input: StepRecord[];
  output: StepRecord[];
  tools: JsonObject[];
}

const isSystem = (step: StepRecord): boolean => step.role === "system";

/**
 * Each model call once. Where one is recorded inside another, the inner is taken, and the outer fills what it lacks.
 */
export function findModelCalls(tree: SpanTree, count: Count): Map<Span, ModelCall> {
  const calls = new Map<Span, ModelCall>();
  for (const span of tree.spans) {
    const call = span.kind === "model" ? readModelCall(span, count) : null;
    if (call && call.input.length + call.output.length > 0) calls.set(span, call);
  }
  const innerCalls = new Map<Span, ModelCall[]>();
  for (const [span, call] of calls) {
    const outer = tree.ancestors(span).find((each) => each.kind === "tool" || calls.has(each));
    if (outer?.kind === "model") innerCalls.set(outer, [...(innerCalls.get(outer) ?? []), call]);
  }
  for (const [span, outer] of calls) {
    const inner = innerCalls.get(span) ?? [];
    const [first, last] = [inner[0], inner.at(-1)];
    if (!first || !last) continue;
    if (first.input.length === 0) first.input = outer.input;
    else if (!first.input.some(isSystem)) first.input.unshift(...outer.input.filter(isSystem));
    if (last.output.length === 0) last.output = outer.output;
    first.tools.push(...outer.tools);
    calls.delete(span);
  }
  return calls;
}

export function readModelCall(span: Span, count: Count): ModelCall {
  const messages = messagesIn(span.input, "user");
  // smolagents repeats a reply's calls in a message of their own.
  const input = messages.filter((message) => !isToolDefinition(message) && message.role !== "tool-call");
  const output = toSteps(messagesIn(span.output, "assistant"), count, "output");
  const steps = [...output.filter(isSystem), ...toSteps(input, count, "input")];
  for (const step of [...steps, ...output])
    if (step.role === "assistant") step.agent = firstText(step.extra?.name);
  const listed = [span.input, span.output].flatMap((payload) => objectsOf(objectOf(decoded(payload)).tools));
  return {
    input: steps,
    output: output.filter((step) => !isSystem(step)),
    tools: [
      ...objectsOf(span.tools),
      ...listed,
      ...messages.filter(isToolDefinition).map(({ content }) => objectOf(content)),
    ],
  };
}
