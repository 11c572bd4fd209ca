import type { Json, JsonObject, StepRecord, StepRole } from "@stepmark/core";
import {
  asExtra,
  list,
  mapItems,
  object,
  omit,
  omitUndefined,
  optionalText,
  reject,
} from "../readers/fields.ts";
import { joinParagraphs, readContent, readOpenAiCall } from "./content.ts";

const ROLES = new Map<string | undefined, StepRole>([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["model", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);
const THINKING_KEYS = ["reasoning_content", "reasoning", "thinking"];

/** One message in OpenAI's or Anthropic's shape. */
export function readMessage(value: Json): StepRecord {
  const message = object(value, "");
  const role =
    ROLES.get(optionalText(message.role, "role")?.trim().toLowerCase()) ??
    reject(message.role, "role", "system, user, assistant or tool");
  const { texts, thoughts, calls, results, images, unused } = readContent(message.content, "content");
  const used = ["content", "tool_calls", "function_call", ...(role === message.role ? ["role"] : [])];
  for (const key of [...THINKING_KEYS, "refusal"]) {
    const field = message[key];
    if (typeof field !== "string") continue;
    (key === "refusal" ? texts : thoughts).push(field);
    used.push(key);
  }

  const unusedOfCalls: JsonObject[] = [];
  const addCall = (item: Json, index: number): void => {
    const read = readOpenAiCall(item);
    calls.push(read.call);
    if (Object.keys(read.unused).length > 0) unusedOfCalls.push({ call: index, ...read.unused });
  };
  mapItems(list(message.tool_calls ?? [], "tool_calls"), "tool_calls", addCall);
  if (message.function_call) mapItems([message.function_call], "function_call", addCall);

  let text = joinParagraphs(texts);
  if (role === "tool" && results.length === 0) {
    const callId = optionalText(message.tool_call_id, "tool_call_id") ?? undefined;
    results.push(
      omitUndefined({
        callId,
        name: optionalText(message.name, "name") ?? undefined,
        text,
        images: images.length > 0 ? images.splice(0) : undefined,
      }),
    );
    used.push("tool_call_id", "name");
    text = "";
  }
  return omitUndefined({
    // Anthropic sends tool results in a user turn.
    role: role === "user" && results.length > 0 && !text ? "tool" : role,
    text,
    images: images.length > 0 ? images : undefined,
    thinking: joinParagraphs(thoughts) || undefined,
    toolCalls: calls.length > 0 ? calls : undefined,
    toolResults: results.length > 0 ? results : undefined,
    ...asExtra({
      ...omit(message, used),
      ...(unused.length > 0 && { content: unused }),
      ...(unusedOfCalls.length > 0 && { tool_calls: unusedOfCalls }),
    }),
  });
}
