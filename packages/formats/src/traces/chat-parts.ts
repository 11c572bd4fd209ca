/** Parts of plain chat messages that are neither OpenAI's nor Anthropic's: reasoning, and LLaMA-Factory's `value`s. */
import type { Json } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import { asObject, omit } from "../readers/fields.ts";
import { callBlock, reasoningOf } from "./parts.ts";

export function hasOtherParts(message: Json): boolean {
  return partsOf(message).some((part) => toBlock(part) !== part);
}

export function withKnownBlocks(message: Json): Json {
  return isObject(message) && hasOtherParts(message)
    ? { ...message, content: partsOf(message).map(toBlock) }
    : message;
}

function partsOf(message: Json): Json[] {
  return isObject(message) && Array.isArray(message.content) ? message.content : [];
}

function toBlock(part: Json): Json {
  if (!isObject(part)) return part;
  const { type, value } = part;
  if (typeof value !== "string") {
    const thinking = type === "reasoning" && reasoningOf(part);
    const others = omit(part, ["reasoning", "text", "content"]);
    return thinking ? { ...others, type: "thinking", thinking } : part;
  }
  const others = omit(part, ["value"]);
  if (type === "text" && !("text" in part)) return { ...others, text: value };
  if (type === "reasoning") return { ...others, type: "thinking", thinking: value };
  if (type === "image_url" && !part.image_url) return { ...others, image_url: { url: value } };
  const call = type === "tool_call" ? asObject(value) : undefined;
  return call?.name ? { ...others, ...callBlock(call.id, call.name, call.arguments) } : part;
}
