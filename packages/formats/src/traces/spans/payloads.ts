/** What a span's input and output hold. They are a framework's raw values, often as JSON text. */
import type { Json, JsonObject } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import { asObject } from "../../readers/fields.ts";
import { isAnyMessage } from "../dialects.ts";
import { asText, decoded, firstText, objectOf, objectsOf, type Value } from "../loose-json.ts";

const LISTS = [
  "messages",
  "contents",
  "input",
  "prompts",
  "prompt",
  "output",
  "message",
  "content",
  "completion",
  "text",
];
const TASKS = ["task", "input", "question", "query", "prompt", "message", "user_input", "new_message"];

/** The messages in a model call's input or output. What has no role of its own gets `role`. */
export function messagesIn(given: Value, role: "user" | "assistant"): JsonObject[] {
  const value = decoded(given);
  if (asText(value) === "" || asText(value) === "[]" || asText(value) === "{}") return [];
  const whole = [{ role, content: typeof value === "string" ? value : asText(given) }];
  if (Array.isArray(value)) {
    const items = value.flatMap((item): Json[] =>
      isPair(item) ? [{ role: item[0], content: item[1] }] : [item].flat(),
    );
    if (items.some(isAnyMessage)) return items.flatMap((item) => messagesIn(item, role));
    return items.every((item) => isObject(item) && ["type", "text", "toolName"].some((key) => key in item))
      ? [{ role, content: items }]
      : whole;
  }
  if (!isObject(value)) return whole;
  if (isAnyMessage(value)) return [withCallsFromText(value)];
  if (value.tool_calls) return [{ ...value, role }];
  const [choice] = objectsOf([value.choices ?? value.generations ?? value.candidates ?? null].flat(2));
  if (choice) return messagesIn(choice.message ?? choice.content ?? choice.text, role);
  // A structured reply may have one of these keys too, among others.
  const isAlone = Object.keys(value).length === 1;
  const key = LISTS.find(
    (name) => value[name] && (typeof value[name] === "object" || isAlone || "model" in value),
  );
  const system = value.system ?? value.instructions ?? objectOf(value.config).system_instruction;
  return key
    ? [...(system ? [{ role: "system", content: system }] : []), ...messagesIn(value[key], role)]
    : whole;
}

/** Koog writes a reply's calls as its text, and in later inputs gives that message the tool's role. */
function withCallsFromText(message: JsonObject): JsonObject {
  const calls = message.role === "user" || message.tool_call_id ? null : decoded(message.content);
  const isCall = (item: Json): boolean =>
    isObject(item) && "id" in item && "arguments" in objectOf(item.function);
  return Array.isArray(calls) && calls.length > 0 && calls.every(isCall)
    ? { role: "assistant", tool_calls: calls }
    : message;
}

function isPair(item: Json): item is [string, string] {
  return (
    Array.isArray(item) && item.length === 2 && /^(?:system|user|human|assistant|ai)$/.test(asText(item[0]))
  );
}

/** LangChain lists the tools' definitions among the messages. */
export function isToolDefinition({ role, content, tool_call_id }: JsonObject): boolean {
  const tool = objectOf(content);
  return role === "tool" && !tool_call_id && (isObject(tool.function) || isObject(tool.input_schema));
}

/** The messages in the input of a whole run, or its task as one. Empty where that is something else, such as Python's repr. */
export function requestIn(given: Value): JsonObject[] {
  const value = decoded(given);
  if (typeof value === "string") {
    if (asObject(value)) return requestIn(asObject(value));
    return /^\s*(?:$|[[{(]|<\S+ object|\w+[(=])/.test(value) ? [] : [{ role: "user", content: value }];
  }
  if (Array.isArray(value) || isAnyMessage(value))
    return [value ?? null].flat(2).some(isAnyMessage) || (Array.isArray(value) && value.some(isPair))
      ? messagesIn(value, "user")
      : [];
  const record = objectOf(value);
  const inner = record.messages ?? TASKS.map((key) => record[key]).find(Boolean) ?? record.kwargs;
  return inner ? requestIn(inner) : [];
}

/** A tool's arguments, without what a framework wraps them in. */
export function argumentsIn(given: Value): string {
  const value = decoded(given);
  const record = asObject(value);
  if (!record) return firstText(asText(value)) ?? "{}";
  if (isObject(record.kwargs) && Array.isArray(record.args))
    return asText(record.args.length > 0 ? { args: record.args, ...record.kwargs } : record.kwargs);
  return asText((Object.keys(record).length === 1 && asObject(record.input)) || record);
}

/** A tool's output as a message. LangChain's is one already. */
export function resultIn(given: Value): JsonObject {
  const value = decoded(given);
  const inner = isObject(value) && Object.keys(value).join() === "output" ? value.output : value;
  if (
    isObject(inner) &&
    isAnyMessage(inner) &&
    (inner.tool_call_id || objectOf(inner.kwargs).tool_call_id || objectOf(inner.data).tool_call_id)
  )
    return inner;
  return { role: "tool", content: (inner === value && typeof value !== "string" ? given : inner) ?? "" };
}
