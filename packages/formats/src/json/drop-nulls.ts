import type { Json } from "@stepmark/core";
import { isObject } from "./parse-json.ts";

/**
 * A copy without the keys that hold null, at any depth, except those named in `meaningful`.
 * DuckDB, Arrow and Parquet give every object all of its column's keys, with null for those that it lacked.
 */
export function dropNulls(value: Json, meaningful: readonly string[] = []): Json {
  if (Array.isArray(value)) return value.map((item) => dropNulls(item, meaningful));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([key, item]) => item !== null || meaningful.includes(key));
  return Object.fromEntries(entries.map(([key, item]) => [key, dropNulls(item, meaningful)]));
}
