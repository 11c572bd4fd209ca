/** Rewrites the parts of a message, from any dialect, as the Anthropic blocks that `readContent` knows. */
import type { Json, JsonObject } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import type { Count } from "../readers/reader.ts";
import { asText, firstText, objectOf, objectsOf, type Value } from "./loose-json.ts";

const KNOWN = /^(?:(?:input_|output_)?text|thinking|refusal|(?:input_)?image(?:_url)?)$|tool_(?:use|result)$/;

export function toBlocks(content: Value, count: Count): Json {
  if (isObject(content) && typeof content.type === "string" && KNOWN.test(content.type))
    return toBlocks([content], count);
  if (!Array.isArray(content)) return asText(content);
  return content.flatMap((part) => (isObject(part) ? toBlock(part, count) : asText(part)));
}

/** A tool's output is often a list of data, and only sometimes a list of parts. */
export function outputBlocks(output: Value, count: Count): Json {
  const parts = Array.isArray(output) ? output : [output];
  const isParts = parts.length > 0 && parts.every((part) => isObject(part) && KNOWN.test(String(part.type)));
  return isParts ? toBlocks(output, count) : asText(output);
}

export function callBlock(id: Value, name: Value, input: Value): JsonObject {
  return { type: "tool_use", id: firstText(id) ?? null, name: firstText(name) ?? "tool", input: input ?? {} };
}

export function resultBlock(id: Value, output: Value, count: Count): JsonObject {
  return { type: "tool_result", tool_use_id: firstText(id) ?? null, content: outputBlocks(output, count) };
}

/** Reasoning may be encrypted, which leaves at most a summary. */
export function reasoningOf(part: JsonObject): string {
  const pieces = (value: Value): string =>
    typeof value === "string"
      ? value
      : objectsOf(value)
          .map((piece) => asText(piece.text))
          .join("\n\n");
  const full =
    part.redacted === true
      ? undefined
      : firstText(part.reasoning, part.thinking, part.text, pieces(part.content));
  return full ?? pieces(part.summary);
}

function toBlock(part: JsonObject, count: Count): Json[] {
  const type = typeof part.type === "string" ? part.type.replaceAll("-", "_") : "";
  // Gemini's and Bedrock's parts have no type.
  const call = objectOf(part.function_call ?? part.functionCall ?? part.toolUse);
  const response = objectOf(part.function_response ?? part.functionResponse);
  const result = objectOf(part.toolResult);
  const inline = objectOf(part.inline_data ?? part.inlineData);
  if (call.name) return [callBlock(call.id ?? call.toolUseId, call.name, call.args ?? call.input)];
  if (result.content)
    return [
      {
        ...resultBlock(result.toolUseId, null, count),
        content: toBlocks(result.content, count),
        is_error: result.status === "error",
      },
    ];
  if (response.name) return [resultBlock(response.id, response.response, count)];
  if (/^image/.test(asText(inline.mime_type ?? inline.mimeType)))
    return [{ type: "image", data: inline.data ?? null }];

  if (type === "reasoning" || type === "thinking" || part.thought === true)
    return [{ type: "thinking", thinking: reasoningOf(part) }];
  if (type === "redacted_thinking") return [];
  if (/^(?:input_|output_)?text$/.test(type) || (!type && typeof part.text === "string"))
    return [{ type: "text", text: asText(part.text ?? part.content) }];
  // The AI SDK records a reply's calls with no type.
  if (type === "tool_call" || type === "function_call" || (!type && part.toolName)) {
    const input = part.arguments ?? part.args ?? part.input;
    return [callBlock(part.call_id ?? part.toolCallId ?? part.id, part.name ?? part.toolName, input)];
  }
  if (type === "tool_call_response" || part.type === "tool-result") {
    const typed = objectOf(part.output);
    const output = part.response ?? part.result ?? (typed.type ? typed.value : null) ?? part.output;
    return [resultBlock(part.toolCallId ?? part.id, output, count)];
  }
  if ((type === "blob" || type === "uri") && /^image/.test(asText(part.modality ?? part.mime_type)))
    return [
      { type: "image", ...(type === "blob" ? { data: part.content ?? null } : { url: part.uri ?? null }) },
    ];
  if (type.endsWith("tool_result") && Array.isArray(part.content))
    return [{ ...part, content: toBlocks(part.content, count) }];
  if (!KNOWN.test(type))
    count(`had a part of the unknown type "${type.slice(0, 40)}". It is kept in its turn.`);
  return [part];
}
