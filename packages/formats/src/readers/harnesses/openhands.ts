import type { JsonObject, StepRecord } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { mergeTurn, resultStep, toStep, unknownStep } from "../../traces/dialects.ts";
import { gatherRows } from "../../traces/find-traces.ts";
import { inlineImage } from "../../traces/image-block.ts";
import { asText, firstText, objectOf, objectsOf, type Value } from "../../traces/loose-json.ts";
import { asList, FieldError, omit, omitUndefined } from "../fields.ts";
import type { Count } from "../reader.ts";
import { isSdkEvent, readSdkEvent } from "./openhands-sdk.ts";

const NOISE = ["null", "agent_state_changed", "change_agent_state", "recall", "condensation_request"];
/** What the harness adds to an action's arguments. */
const BOOKKEEPING = [
  "thought",
  "blocking",
  "hidden",
  "confirmation_state",
  "is_confirmed",
  "impl_source",
  "security_risk",
  "is_static",
];

const isEvent = (value: JsonObject): boolean =>
  isSdkEvent(value) ||
  ("source" in value &&
    (("action" in value && isObject(value.args)) || ("observation" in value && "content" in value)));

/** Older runs have pairs of an action and its observation. */
const eventsOf = (run: JsonObject): JsonObject[] => objectsOf(asList(run.history ?? run.events)?.flat());

export const openHands = defineTraceFormat({
  name: "openhands",
  title: "OpenHands",
  matches: (record) =>
    isEvent(record) ||
    eventsOf(record).some(isEvent) ||
    ("instance_id" in record && "test_result" in record && "history" in record),
  findTraces: (file) =>
    gatherRows(
      file,
      (row) => ("history" in row || "events" in row ? null : [["", row]]),
      (history) => ({ history }),
    ),
  read(run, count) {
    const events = eventsOf(run);
    const failure = firstText(run.error)?.split("\n")[0]?.slice(0, 100);
    if (events.length === 0 && failure)
      throw new FieldError(null, `has no message content, since the run failed (${failure})`);
    const { git_patch: patch, ...result } = objectOf(run.test_result);
    const steps = readEvents(events, count);
    const instruction = firstText(run.instruction);
    if (instruction && steps.length > 0 && !steps.some((step) => step.role === "user"))
      steps.unshift({ role: "user", text: instruction });
    return {
      steps,
      name: run.instance_id,
      reward: run.resolved ?? objectOf(run.report ?? result.report).resolved ?? result.resolved,
      tools: events.flatMap((event) => objectsOf(event.tools ?? objectOf(event.args).tools)),
      patch: patch ?? run.git_patch,
      rest: {
        ...omit(run, ["history", "events", "instruction", "git_patch"]),
        test_result: run.test_result ? result : null,
      },
    };
  },
});

function readEvents(events: JsonObject[], count: Count): StepRecord[] {
  const steps: StepRecord[] = [];
  const callIds = new Map<Value, string | undefined>();
  const replies = new Map<Value, StepRecord>();
  /** A delegate's events lie between its call and that call's result. */
  const delegates: { parentCallId?: string; agent?: string }[] = [];
  for (const event of events) {
    if (NOISE.includes(asText(event.action ?? event.observation))) continue;
    const finished = event.observation === "delegate" ? delegates.pop() : undefined;
    const step = isSdkEvent(event)
      ? readSdkEvent(event, count)
      : event.action
        ? readAction(event, count)
        : readObservation(event, finished?.parentCallId ?? callIds.get(event.cause), count);
    if (!step) continue;
    const { parentCallId, agent } = delegates.at(-1) ?? {};
    Object.assign(
      step,
      omitUndefined({ parentCallId, agent: step.role === "assistant" ? agent : undefined }),
    );
    const id = step.toolCalls?.[0]?.id;
    if (id && event.id !== undefined) callIds.set(event.id, id);
    if (event.action === "delegate")
      delegates.push({ parentCallId: id, agent: firstText(objectOf(event.args).agent) });

    // Each call of one reply is an event of its own.
    const replyId =
      step.toolCalls &&
      (event.llm_response_id ?? objectOf(objectOf(event.tool_call_metadata).model_response).id);
    const reply = replyId && replies.get(replyId);
    if (
      reply &&
      reply === steps.findLast(({ role }) => role === "assistant") &&
      (!step.text || step.text === reply.text)
    )
      mergeTurn(reply, { text: "", toolCalls: step.toolCalls });
    else replies.set(replyId, steps[steps.push(step) - 1] as StepRecord);
  }
  return steps;
}

function readAction(event: JsonObject, count: Count): StepRecord {
  const args = objectOf(event.args);
  const metadata = objectOf(event.tool_call_metadata);
  const reply = objectOf(objectsOf(objectOf(metadata.model_response).choices)[0]?.message);
  const role =
    event.action === "system" || event.action === "condensation"
      ? "system"
      : event.source === "user"
        ? "user"
        : "assistant";
  const base = { role, reasoning_content: reply.reasoning_content ?? null };
  if (event.action === "message" || role === "system") {
    const pictures = (asList(args.image_urls ?? args.images_urls) ?? []).map((image_url) => ({
      type: "image_url",
      image_url,
    }));
    return toStep(
      { ...base, content: [asText(args.content ?? args.summary ?? event.message), ...pictures] },
      count,
    );
  }
  if (event.action === "finish") {
    const texts = [args.thought, args.final_thought, objectOf(args.outputs).content].flatMap(
      (text) => firstText(text) ?? [],
    );
    return toStep(
      { ...base, content: texts.length > 0 ? [...new Set(texts)] : asText(event.message) },
      count,
    );
  }
  const written = objectsOf(reply.tool_calls).find(({ id }) => id === metadata.tool_call_id);
  const id = firstText(metadata.tool_call_id) ?? `event-${asText(event.id)}`;
  const call = written ?? {
    id,
    name: firstText(metadata.function_name, event.action) ?? "action",
    arguments: omit(args, BOOKKEEPING),
  };
  const content = event.action === "think" && written ? reply.content : args.thought;
  return toStep({ ...base, content: content ?? null, tool_calls: [call] }, count);
}

function readObservation(event: JsonObject, callId: string | undefined, count: Count): StepRecord {
  if (!event.observation) return unknownStep("event", event, count);
  const extras = objectOf(event.extras);
  const exitCode = extras.exit_code ?? objectOf(extras.metadata).exit_code;
  const screenshot = firstText(extras.screenshot);
  return resultStep({
    callId: callId ?? firstText(objectOf(event.tool_call_metadata).tool_call_id),
    text: firstText(event.content, extras.outputs && asText(extras.outputs)) ?? "",
    isError: event.observation === "error" || Number(exitCode) > 0 || extras.error === true || undefined,
    images: screenshot ? [inlineImage(screenshot)] : undefined,
  });
}
