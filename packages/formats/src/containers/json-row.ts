import { isObject, parseJson } from "../json/parse-json.ts";
import type { BadRow, Row } from "./container.ts";

export function jsonRow(text: string, place: string): Row | BadRow {
  const parsed = parseJson(text);
  if ("cause" in parsed) return { place, cause: parsed.cause };
  const { value } = parsed;
  if (isObject(value)) return { place, value, text };
  if (Array.isArray(value) && isMessage(value[0])) return { place, value: { messages: value } };
  return { place, cause: "is not a JSON object" };
}

/** A bare list of messages is one trace, not a record for each message. */
export function isMessage(value: unknown): boolean {
  return isObject(value) && typeof value.role === "string" && "content" in value;
}
