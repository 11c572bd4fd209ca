/** The events of OpenHands' newer SDK, which have a `kind`. */
import type { Json, JsonObject, StepRecord } from "@stepmark/core";
import { toStep, unknownStep } from "../../traces/dialects.ts";
import { asText, objectOf, objectsOf, type Value, withoutNulls } from "../../traces/loose-json.ts";
import { asList, omit } from "../fields.ts";
import type { Count } from "../reader.ts";

const NOISE = /^(?:ConversationStateUpdate|Pause|Token|LLMCompletionLog)Event$|^CondensationRequest$/;

export const isSdkEvent = (event: JsonObject): boolean =>
  "source" in event && /(?:Event|Observation)$|^Condensation/.test(asText(event.kind));

export function readSdkEvent(event: JsonObject, count: Count): StepRecord | null {
  const { kind, tool_call_id, tool_name: name, reasoning_content, thinking_blocks } = event;
  const step = (message: Record<string, Value>): StepRecord => toStep(withoutNulls(message), count);
  if (NOISE.test(asText(kind))) return null;
  if (kind === "SystemPromptEvent")
    return step({ role: "system", content: objectOf(event.system_prompt).text ?? event.system_prompt });
  if (kind === "Condensation") return step({ role: "system", content: event.summary });
  if (kind === "MessageEvent") {
    const message = objectOf(event.llm_message);
    return step({ role: event.source, ...message, content: partsOf(message.content) });
  }
  if (kind === "ActionEvent") {
    const written = objectOf(event.tool_call);
    const input =
      objectOf(written.function).arguments ?? written.arguments ?? omit(objectOf(event.action), ["kind"]);
    const tool_calls = [withoutNulls({ id: tool_call_id, name: name ?? written.name, arguments: input })];
    return step({
      role: "assistant",
      content: partsOf(event.thought),
      reasoning_content,
      thinking_blocks,
      tool_calls,
    });
  }
  if (!tool_call_id) return unknownStep(asText(kind), event, count);
  const observation = objectOf(event.observation);
  const error = event.error ?? event.rejection_reason ?? observation.is_error;
  const content = partsOf(
    observation.content ??
      observation.output ??
      (event.observation ? asText(omit(observation, ["kind"])) : null),
  );
  return step({ role: "tool", tool_call_id, name, content, error });
}

/** One image part may hold several pictures. */
function partsOf(content: Value): Json {
  if (!Array.isArray(content)) return content ?? null;
  return objectsOf(content).flatMap(
    (part): JsonObject[] =>
      asList(part.image_urls)?.map((image_url) => ({ type: "image_url", image_url })) ?? [
        { type: "text", ...part },
      ],
  );
}
