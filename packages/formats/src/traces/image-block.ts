import type { Image, Json, JsonObject } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import { omit } from "../readers/fields.ts";

const HOLDERS = ["image_url", "image", "source"];
const ADDRESSES = ["url", "path", "uri"];

/**
 * A content block that is a picture, with the keys that say something else. Null for any other block.
 * OpenAI has it in `image_url`, Inspect in `image`, Anthropic and ATIF in `source`, and MCP in the block itself.
 */
export function readImageBlock(block: Json): { image: Image; unused: JsonObject } | null {
  if (!isObject(block) || !/^(?:input_)?image(?:_url)?$/.test(String(block.type))) return null;
  const key = HOLDERS.find((name) => block[name]);
  const holder = key ? block[key] : block;
  const others = key ? omit(block, ["type", key]) : {};
  if (typeof holder === "string") return { image: { url: holder }, unused: others };
  if (!isObject(holder)) return null;
  const address = ADDRESSES.map((name) => holder[name]).find((value) => typeof value === "string");
  const url = typeof holder.data === "string" ? inlineImage(holder.data).url : address;
  if (!url) return null;
  const used = ["type", "data", "media_type", "mimeType", "mime_type", ...ADDRESSES];
  return { image: { url }, unused: { ...omit(holder, used), ...others } };
}

/** Bare base64 as a picture. It needs no media type, since the import goes by the bytes. */
export function inlineImage(base64: string): Image {
  return { url: base64.startsWith("data:") ? base64 : `data:;base64,${base64}` };
}
