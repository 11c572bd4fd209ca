import type { Json, JsonObject } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import {
  asText,
  decoded,
  firstText,
  objectOf,
  objectsOf,
  type Value,
  withoutNulls,
} from "../../traces/loose-json.ts";
import { attribute, attributeList, readAttributes } from "../../traces/spans/attributes.ts";
import { messagesIn } from "../../traces/spans/payloads.ts";
import type { SpanContent } from "../../traces/spans/span.ts";

const MODEL_OPERATIONS = ["chat", "text_completion", "generate_content"];

export function readGenAi(name: string, own: JsonObject, spanEvents: JsonObject[]): SpanContent {
  const events = [...spanEvents, ...objectsOf(own.events)].map((event) => ({
    name: asText(event.name ?? event.event_name ?? event["event.name"]),
    attributes: event.attributes ? readAttributes(event.attributes) : event,
  }));
  // An event may carry the attributes that are otherwise the span's.
  const attributes: JsonObject = Object.assign({}, ...events.map((event) => event.attributes), own);
  const at = (path: string): Value => attribute(attributes, `gen_ai.${path}`);
  const ofEvents = (pattern: RegExp): JsonObject[] =>
    events.flatMap((event) => (pattern.test(event.name) ? [eventMessage(event.name, event.attributes)] : []));
  const messages = (role: "user" | "assistant", newer: string, older: string, event: RegExp): JsonObject[] =>
    [
      messagesIn(at(newer), role),
      attributeList(attributes, `gen_ai.${older}`).map((message) => numberedMessage(message, role)),
      typeof at(older) === "string" ? messagesIn(at(older), role) : [],
      ofEvents(event),
    ].find((list) => list.length > 0) ?? [];
  const input = messages("user", "input.messages", "prompt", /^gen_ai\.\w+\.message$/);
  const output = messages("assistant", "output.messages", "completion", /^gen_ai\.choice$/);

  const operation = asText(at("operation.name"));
  const agent = firstText(at("agent.name"));
  const raw = { input: own["traceloop.entity.input"], output: own["traceloop.entity.output"] };
  const tool = firstText(
    at("tool.name"),
    own["traceloop.span.kind"] === "tool" ? own["traceloop.entity.name"] : null,
  );
  if (operation === "execute_tool" || (tool && !operation)) {
    return {
      kind: "tool",
      name: tool ?? name.replace(/^execute_tool /, ""),
      agent,
      callId: firstText(at("tool.call.id")),
      input: at("tool.call.arguments") ?? raw.input ?? input[0]?.content,
      output: at("tool.call.result") ?? raw.output ?? output[0]?.content,
      tools:
        tool && at("tool.description")
          ? { name: tool, description: asText(at("tool.description")) }
          : undefined,
    };
  }
  const isModel = operation
    ? MODEL_OPERATIONS.includes(operation)
    : input.length + output.length > 0 || Boolean(at("request.model"));
  if (!isModel || own["llm.request.type"] === "embedding")
    return {
      kind: "other",
      name,
      agent,
      input: input.length > 0 && operation !== "embeddings" ? input : raw.input,
      output: output.length > 0 ? output : raw.output,
    };
  const instructions = decoded(at("system_instructions"));
  return {
    kind: "model",
    name,
    agent,
    input: instructions ? [{ role: "system", content: instructions }, ...input] : input,
    output,
    tools: at("tool.definitions") ?? attributeList(own, "llm.request.functions"),
  };
}

/** Content that is a list of parts is written as JSON text. */
function contentOf(value: Value): Json {
  const parts = decoded(value);
  const isPart = (part: Json): boolean =>
    isObject(part) && ["type", "text", "toolUse", "toolResult"].some((key) => key in part);
  return Array.isArray(parts) && parts.length > 0 && parts.every(isPart) ? parts : (value ?? null);
}

function numberedMessage(message: JsonObject, role: string): JsonObject {
  const calls = attributeList(message, "tool_calls").map((call) => {
    const at = (key: string): Value => attribute(call, key) ?? attribute(call, `function.${key}`);
    return withoutNulls({ id: call.id, name: at("name") ?? "tool", arguments: at("arguments") });
  });
  const { tool_call_id, reasoning, parts } = message;
  return withoutNulls({
    role: message.role ?? role,
    content: contentOf(message.content),
    parts,
    tool_call_id,
    reasoning,
    tool_calls: calls,
  });
}

/** An event such as `gen_ai.user.message` or `gen_ai.choice`. */
function eventMessage(name: string, attributes: JsonObject): JsonObject {
  const body = { ...attributes, ...objectOf(attributes["gen_ai.event.content"] ?? attributes.body) };
  const message = objectOf(attribute(body, "message"));
  const isNested = ["role", "content", "tool_calls"].some((key) => key in message);
  const role = name === "gen_ai.choice" ? "assistant" : (name.split(".")[1] ?? "user");
  const fields = isNested ? { ...body, ...message } : { content: body.message ?? null, ...body };
  return numberedMessage({ ...fields, role, tool_call_id: role === "tool" ? (body.id ?? null) : null }, role);
}
