import {
  type Image,
  type Json,
  type JsonObject,
  stepText,
  type ToolCall,
  type ToolResult,
} from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import {
  mapItems,
  object,
  omit,
  omitUndefined,
  optionalFlag,
  optionalText,
  text,
} from "../readers/fields.ts";
import { readImageBlock } from "./image-block.ts";

/** What a message holds, gathered from its keys and its blocks. */
interface Content {
  texts: string[];
  thoughts: string[];
  calls: ToolCall[];
  results: ToolResult[];
  images: Image[];
  /** Each block's unrecognised keys, with the block's index. */
  unused: JsonObject[];
}

/** Blocks whose data cannot be read as text. Any other unknown block is shown as JSON. */
const BINARY_BLOCK = /^(?:(?:input_)?(?:image|audio|file)(?:_url)?|video(?:_url)?|redacted_thinking)$/;

export function readContent(value: Json | undefined, field: string): Content {
  const content: Content = { texts: [], thoughts: [], calls: [], results: [], images: [], unused: [] };
  if (!Array.isArray(value)) {
    content.texts.push(isObject(value) ? JSON.stringify(value) : (optionalText(value, field) ?? ""));
    return content;
  }
  mapItems(value, field, (block, index) => {
    const unused = isObject(block) ? addBlock(content, block) : void content.texts.push(text(block, ""));
    if (unused && Object.keys(unused).length > 0) content.unused.push({ block: index, ...unused });
  });
  return content;
}

/** Returns the keys that it did not use. */
function addBlock(content: Content, block: JsonObject): JsonObject {
  const type = typeof block.type === "string" ? block.type : "";
  const key = type === "thinking" || type === "refusal" ? type : "text";
  if (/^(?:(?:input_|output_)?text|thinking|refusal)$/.test(type)) {
    (type === "thinking" ? content.thoughts : content.texts).push(text(block[key], key));
    return omit(block, ["type", key]);
  }
  if (type.endsWith("tool_use")) {
    content.calls.push(toolCall(block.id, block.name, block.input));
    return omit(block, ["id", "name", "input", ...(type === "tool_use" ? ["type"] : [])]);
  }
  if (type.endsWith("tool_result")) {
    const inner = readContent(block.content, "content");
    const isPlain =
      inner.unused.length + inner.calls.length + inner.results.length + inner.thoughts.length === 0;
    content.results.push(
      omitUndefined({
        callId: optionalText(block.tool_use_id, "tool_use_id") ?? undefined,
        text: stepText({
          text: joinParagraphs(inner.texts),
          thinking: joinParagraphs(inner.thoughts),
          toolCalls: inner.calls,
          toolResults: inner.results,
        }),
        isError: optionalFlag(block.is_error, "is_error") ?? undefined,
        images: inner.images.length > 0 ? inner.images : undefined,
      }),
    );
    const others = omit(block, [
      "tool_use_id",
      "is_error",
      ...(isPlain ? ["content"] : []),
      ...(type === "tool_result" ? ["type"] : []),
    ]);
    if (!Array.isArray(others.content)) return others;
    return { ...others, content: others.content.map((part) => readImageBlock(part)?.unused ?? part) };
  }
  const isBinary = BINARY_BLOCK.test(type) || (isObject(block.source) && block.source.type === "base64");
  content.texts.push(
    isBinary ? `[${type}, not shown]` : `\`\`\`json\n${JSON.stringify(block, null, 2)}\n\`\`\``,
  );
  // The placeholder stays in the text, where it is part of a stored trace's identity. Screens leave it out.
  const picture = isBinary ? readImageBlock(block) : null;
  if (picture) content.images.push(picture.image);
  return picture?.unused ?? block;
}

export function joinParagraphs(texts: string[]): string {
  return texts.filter(Boolean).join("\n\n");
}

function toolCall(id: Json | undefined, name: Json | undefined, input: Json | undefined): ToolCall {
  return omitUndefined({
    id: optionalText(id, "id") ?? undefined,
    name: text(name, "name"),
    arguments: typeof input === "string" ? input : JSON.stringify(input ?? {}),
  });
}

/** One of OpenAI's `tool_calls`, or its older `function_call`. */
export function readOpenAiCall(value: Json): { call: ToolCall; unused: JsonObject } {
  const outer = object(value, "");
  const key = ["function", "custom"].find((name) => isObject(outer[name]));
  const inner = key ? object(outer[key], key) : outer;
  const input = ["arguments", "input", "args"].find((name) => name in inner) ?? "arguments";
  const used = ["id", "name", input, key ?? "", ...(outer.type === "function" ? ["type"] : [])];
  return {
    call: toolCall(outer.id, inner.name, inner[input]),
    unused: omit({ ...outer, ...inner }, used),
  };
}
