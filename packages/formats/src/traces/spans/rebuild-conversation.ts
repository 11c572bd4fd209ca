/** The third stage: rebuilds one conversation from spans that repeat the history. */
import type { StepRecord } from "@stepmark/core";
import { omitUndefined } from "../../readers/fields.ts";
import type { Count } from "../../readers/reader.ts";
import type { Trace } from "../define-format.ts";
import { toStep, toSteps } from "../dialects.ts";
import { unwrapTask } from "../find-task.ts";
import { objectOf } from "../loose-json.ts";
import { type Call, Conversation, keyOfCall, openingOf } from "./conversation.ts";
import { findModelCalls, readModelCall } from "./model-calls.ts";
import { argumentsIn, requestIn, resultIn } from "./payloads.ts";
import { type Span, SpanTree } from "./span.ts";

export function rebuildConversation(spans: Span[], count: Count): Pick<Trace, "steps" | "task" | "tools"> {
  const tree = new SpanTree(spans);
  const models = findModelCalls(tree, count);
  const [firstModel] = models.keys();
  const outerSpans = firstModel ? tree.ancestors(firstModel).reverse() : tree.spans;
  const root = outerSpans.find((span) => span.kind === "other" && requestIn(span.input).length > 0);
  const request = toSteps(requestIn(root?.input), count, "input");

  const calls: Call[] = [];
  const main = new Conversation(calls);
  const callOf = new Map<Span, Call>();
  let current = main;
  if (![...models.values()].some(({ input }) => input.some((step) => step.role === "user")))
    main.addInput(request, undefined);
  for (const span of tree.spans) {
    const model = models.get(span);
    if (!model && span.kind !== "tool") continue;
    const ancestors = tree.ancestors(span);
    const agent = [span, ...ancestors].find((each) => each.agent)?.agent;
    const parent = ancestors.map((each) => callOf.get(each)).find(Boolean);
    if (model) {
      const caller = parent ?? runningCall(span, openingOf(model.input), callOf, main);
      if (caller) caller.subAgent ??= new Conversation(calls);
      current = caller?.subAgent ?? main;
      current.addInput(model.input, agent);
      current.addOutput(model.output, agent);
    } else if (parent?.call.name !== span.name || parent.subAgent) {
      // Otherwise a second instrumentation recorded the same call.
      callOf.set(
        span,
        addToolSpan(span, calls, parent ? (parent.subAgent ?? parent.conversation) : current, agent, count),
      );
    }
  }
  // Where no model call was recorded, the run's own output may hold the conversation.
  if (root && !firstModel) {
    const { output } = readModelCall(root, count);
    main.addInput(output, undefined);
  }
  const steps = main.toSteps().map(omitUndefined);
  if (tree.spans.some((span) => span.kind === "model" && span.error))
    count("had a model call that failed. Only its input is shown.");
  return {
    steps,
    task: unwrapTask((request.findLast(isUser) ?? lastOfOpening(steps))?.text ?? ""),
    tools: [...models.values()]
      .flatMap(({ tools }) => tools)
      .concat(spans.map((span) => objectOf(span.kind === "tool" ? span.tools : null))),
  };
}

const isUser = (step: StepRecord): boolean => step.role === "user" && !step.parentCallId;

/** Instructions may come before the task, in the user's role too. */
function lastOfOpening(steps: StepRecord[]): StepRecord | undefined {
  const start = steps.findIndex(isUser);
  const end = steps.findIndex((step, index) => index > start && step.role === "assistant");
  return steps.slice(0, end < 0 ? undefined : end).findLast(isUser);
}

/** Some frameworks do not put a sub-agent's spans under its tool's, so only their times show that it ran inside. */
function runningCall(
  span: Span,
  opening: string | undefined,
  callOf: Map<Span, Call>,
  main: Conversation,
): Call | undefined {
  if (opening === main.opening) return undefined;
  const running = [...callOf]
    .filter(
      ([tool, call]) =>
        span.start < tool.end && span.end <= tool.end && call.conversation.opening !== opening,
    )
    .map(([, call]) => call);
  const wasAsked = ({ call }: Call): boolean =>
    Object.values(objectOf(call.arguments)).some(
      (value) => typeof value === "string" && opening?.includes(value.replace(/\s+/g, " ").trim()),
    );
  return (
    running.findLast((call) => call.subAgent?.opening === opening) ??
    running.findLast(wasAsked) ??
    running.at(-1)
  );
}

function addToolSpan(
  span: Span,
  calls: Call[],
  conversation: Conversation,
  agent: string | undefined,
  count: Count,
): Call {
  const [result] = toStep(resultIn(span.output), count).toolResults ?? [];
  const given = omitUndefined({
    id: span.callId ?? result?.callId,
    name: span.name,
    arguments: argumentsIn(span.input),
  });
  const key = keyOfCall(given);
  const open = calls.filter((each) => !each.hasSpan && !each.isInHistory);
  const call =
    open.find((each) => each.call.id === given.id) ??
    open.find((each) => each.key === key) ??
    open.find((each) => each.call.name === given.name) ??
    // Its result has been seen, so its span's clock was late.
    calls.findLast((each) => !each.hasSpan && (each.call.id === given.id || each.key === key)) ??
    conversation.addImpliedCall(given, agent);
  call.hasSpan = true;
  const text = result?.text || span.error;
  if (text) call.result ??= { ...result, text, ...(span.error && { isError: true }) };
  return call;
}
