/** Harnesses differ by version, so their optional keys are read with these, which never throw. */
import type { Json, JsonObject } from "@stepmark/core";
import { isObject, parseJson } from "../json/parse-json.ts";
import { asList, asObject } from "../readers/fields.ts";

export type Value = Json | undefined;

export const objectOf = (value: Value): JsonObject => asObject(value) ?? {};

export const objectsOf = (value: Value): JsonObject[] => (asList(value) ?? []).filter(isObject);

/** The first of the values that is a text with something in it, or a number. */
export function firstText(...values: Value[]): string | undefined {
  const found = values.find(
    (value) => typeof value === "number" || (typeof value === "string" && value.trim()),
  );
  return found === undefined ? undefined : String(found);
}

/** A text as it is, and anything else as JSON. */
export function asText(value: Value): string {
  return typeof value === "string"
    ? value
    : value === undefined || value === null
      ? ""
      : JSON.stringify(value);
}

/** Unwraps JSON text, however often it was encoded. */
export function decoded(value: Value): Value {
  if (typeof value !== "string" || !/^\s*["[{]/.test(value)) return value;
  const parsed = parseJson(value);
  return "value" in parsed ? decoded(parsed.value) : value;
}

export function withoutNulls(record: Record<string, Value>): JsonObject {
  return Object.fromEntries(
    Object.entries(record).filter(([, value]) => (value ?? null) !== null),
  ) as JsonObject;
}
