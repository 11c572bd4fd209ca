/** A span's attributes may be flat (`a.0.b`), nested, or some of each. */
import type { Json, JsonObject } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import { asList } from "../../readers/fields.ts";
import { asText, objectOf, objectsOf, type Value } from "../loose-json.ts";

/** OTLP has a list of keys and wrapped values. */
export function readAttributes(given: Value): JsonObject {
  if (!Array.isArray(given)) return objectOf(given);
  return Object.fromEntries(objectsOf(given).map(({ key, value }) => [asText(key), unwrapValue(value)]));
}

function unwrapValue(value: Value): Json {
  if (!isObject(value)) return value ?? null;
  const [[type, inner] = ["", null]] = Object.entries(value);
  if (type.startsWith("array")) return objectsOf(objectOf(inner).values).map(unwrapValue);
  return type.startsWith("kvlist") ? readAttributes(objectOf(inner).values) : inner;
}

/** The value at a path, or an object of all that lies under it. */
export function attribute(attributes: JsonObject, path: string): Value {
  if ((attributes[path] ?? null) !== null) return attributes[path];
  const under: [string, Json][] = [];
  for (const [key, value] of Object.entries(attributes)) {
    const inner =
      isObject(value) && path.startsWith(`${key}.`)
        ? attribute(value, path.slice(key.length + 1))
        : undefined;
    if (inner !== undefined) return inner;
    if (key.startsWith(`${path}.`) && value !== null) under.push([key.slice(path.length + 1), value]);
  }
  return under.length > 0 ? Object.fromEntries(under) : undefined;
}

/** The items of a list at a path, in the order of their numbers. */
export function attributeList(attributes: JsonObject, path: string): JsonObject[] {
  const value = attribute(attributes, path);
  if (asList(value)) return objectsOf(value);
  const items = new Map<number, JsonObject>();
  for (const [key, item] of Object.entries(objectOf(value))) {
    const [, index, rest] = /^(\d+)(?:\.(.+))?$/.exec(key) ?? [];
    if (index)
      items.set(Number(index), {
        ...items.get(Number(index)),
        ...(rest ? { [rest]: item } : objectOf(item)),
      });
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}
