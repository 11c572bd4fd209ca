import type { Json, JsonObject } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import type { Note, Row } from "./container.ts";

/**
 * The records of a file that is one object: `{"data": [...]}`, lists of records by id, or one of the layouts of pandas' `to_json`.
 * Null where the object may be a record itself.
 */
export function unwrap(whole: JsonObject, note: Note): Row[] | null {
  const records =
    fromSplit(whole) ??
    fromGroups(whole) ??
    fromColumns(whole) ??
    fromIndex(whole) ??
    fromWrapper(whole, note);
  return records?.map((value, index) => ({ place: `record ${index + 1}`, value })) ?? null;
}

function fromSplit({ columns, data }: JsonObject): JsonObject[] | null {
  if (!Array.isArray(columns) || !Array.isArray(data) || !data.every(Array.isArray)) return null;
  return data.map((cells: Json[]) =>
    Object.fromEntries(columns.map((name, index) => [name, cells[index] ?? null])),
  );
}

function fromColumns(whole: JsonObject): JsonObject[] | null {
  const columns = Object.entries(whole).map(([name, cells]) => ({ name, cells: cells as JsonObject }));
  const keysOf = (cells: Json): string[] =>
    typeof cells === "object" && cells !== null ? Object.keys(cells) : [];
  const index = keysOf(columns[0]?.cells ?? null);
  if (columns.length < 2 || index.length === 0 || !index.every((key) => /^\d+$/.test(key))) return null;
  if (columns.some(({ cells }) => keysOf(cells).join() !== index.join())) return null;
  return index.map((key) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells[key] ?? null])));
}

function fromIndex(whole: JsonObject): JsonObject[] | null {
  const records = Object.values(whole);
  return records.length > 0 && records.every(isObject) && Object.keys(whole).every((key) => /^\d+$/.test(key))
    ? records
    : null;
}

/** Lists of records under their problem's id, as in MR-Ben. Each record repeats the id, so nothing is lost. */
function fromGroups(whole: JsonObject): JsonObject[] | null {
  const isGroup = ([id, group]: [string, Json]): boolean =>
    Array.isArray(group) && group.every((record) => isObject(record) && Object.values(record).includes(id));
  const records = Object.entries(whole).every(isGroup) ? (Object.values(whole).flat() as JsonObject[]) : [];
  return records.length > 0 ? records : null;
}

function fromWrapper(whole: JsonObject, note: Note): JsonObject[] | null {
  const [only, another] = Object.entries(whole).filter(
    ([, list]) => Array.isArray(list) && list.length > 0 && list.every(isObject),
  );
  if (!only || another) return null;
  note("wrapper", `The records were taken from "${only[0]}", and any keys beside it were left out.`);
  return only[1] as JsonObject[];
}
