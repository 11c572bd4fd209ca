/** A path is keys joined by dots. In a list, a number picks one item, and any other key is taken from each item. */
import type { Json, JsonObject } from "@stepmark/core";
import { findColumn } from "./column-names.ts";
import { isObject } from "./json/parse-json.ts";
import { asList, asObject, omit } from "./readers/fields.ts";

const MAX_DEPTH = 4;
const MAX_PATHS = 300;
const isIndex = (key: string): boolean => /^\d+$/.test(key);

/** The value of a column or a path. A column's own name wins, even with dots in it. */
export function valueAt(record: JsonObject, path: string): Json | undefined {
  const column = keyOf(record, path);
  if (column !== undefined) return record[column];
  return path.includes(".") ? follow(record, path.split(".")) : undefined;
}

function keyOf(object: JsonObject, name: string): string | undefined {
  return Object.hasOwn(object, name) ? name : findColumn(Object.keys(object), [name]);
}

function follow(value: Json | undefined, keys: string[]): Json | undefined {
  const [key, ...rest] = keys;
  if (key === undefined) return value;
  const items = asList(value);
  if (items && isIndex(key)) return follow(items[Number(key)], rest);
  if (items) {
    const found = items.map((item) => follow(item, keys));
    return found.some((each) => each !== undefined) ? found.map((each) => each ?? null) : undefined;
  }
  const object = asObject(value) ?? {};
  const name = keyOf(object, key);
  return name === undefined ? undefined : follow(object[name], rest);
}

/** A copy without the value at a path, or objects that held nothing else. An item picked by number stays. */
function without(value: Json, keys: string[]): Json {
  const [key = "", ...rest] = keys;
  const items = asList(value);
  if (items) return isIndex(key) ? value : items.map((item) => without(item, keys));
  const object = asObject(value);
  const name = object && keyOf(object, key);
  if (!object || name === undefined) return value;
  const inner = rest.length > 0 ? without(object[name] ?? null, rest) : {};
  const isEmpty = (each: Json): boolean => isObject(each) && Object.keys(each).length === 0;
  return [inner].flat().every(isEmpty) ? omit(object, [name]) : { ...object, [name]: inner };
}

/** Moves nested values up to columns that are named by their paths, so that readers see only columns. */
export function liftPaths(record: JsonObject, paths: readonly string[]): JsonObject {
  const lifted: JsonObject = {};
  let rest = record;
  for (const path of paths) {
    const value = valueAt(record, path);
    if (value === undefined) continue;
    lifted[path] = value;
    rest = without(rest, path.split(".")) as JsonObject;
  }
  return { ...rest, ...lifted };
}

/** Visits each value inside a column's with its path. Of a list of objects, it visits each key's values as one list. */
export function visitPaths(
  path: string,
  value: Json,
  visit: (path: string, value: Json) => void,
  depth = 1,
): void {
  if (depth >= MAX_DEPTH || typeof value !== "object" || value === null) return;
  const objects = [value].flat().filter(isObject);
  for (const key of new Set(objects.flatMap(Object.keys))) {
    const inner = Array.isArray(value) ? objects.map((item) => item[key] ?? null) : (value[key] ?? null);
    visit(`${path}.${key}`, inner);
    visitPaths(`${path}.${key}`, inner, visit, depth + 1);
  }
}

/** The nested paths that a user could map. */
export function listPaths(records: JsonObject[]): string[] {
  const paths = new Set<string>();
  for (const [column, value] of records.flatMap(Object.entries)) {
    if (paths.size < MAX_PATHS)
      visitPaths(column, value, (path) => void (/\.\d+(?:\.|$)/.test(path) || paths.add(path)));
  }
  return [...paths].slice(0, MAX_PATHS);
}
