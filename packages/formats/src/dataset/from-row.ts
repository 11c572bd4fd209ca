/** Turns the rows of Stepmark's own datasets back into the records of their formats. Other rows pass unchanged. */
import type { Json, JsonObject } from "@stepmark/core";
import type { BadRow, Batches, Row } from "../containers/container.ts";
import { isObject, parseJson } from "../json/parse-json.ts";
import { omit } from "../readers/fields.ts";
import { inlineImage } from "../traces/image-block.ts";
import { type ColumnType, isList } from "./column-types.ts";
import { DATASET_FORMATS } from "./dataset-formats.ts";
import { allColumns, COMMON_COLUMNS } from "./to-row.ts";

const FORMATS = Object.values(DATASET_FORMATS).map((format) => ({
  ...format,
  names: Object.keys(allColumns(format.columns)),
  /** These are worked out afresh by every export. */
  derived: [...Object.keys(COMMON_COLUMNS).filter((name) => !(name in format.columns)), "problem_images"],
}));

export async function* fromDatasetRows(batches: Batches): Batches {
  for await (const batch of batches) yield batch.map(fromRow);
}

function fromRow(row: Row | BadRow): Row | BadRow {
  if ("cause" in row || !("other_keys" in row.value)) return row;
  const { place, value: cells } = row;
  const format = FORMATS.find(({ names }) => names.every((name) => name in cells));
  if (!format) return row;
  const images = Array.isArray(cells.images) ? cells.images : [];
  const own = omit(cells, format.derived);
  if (format.columns.images) own.images = cells.problem_images ?? null;
  else if (images.length > 0) own.images = images;
  const value = merge(
    decode(own, format.columns, images),
    decode(cells.other_keys ?? null, "json", []) ?? {},
  );
  if (!isObject(value)) return { place, cause: "has other_keys that are not a JSON object" };
  return { place, value, ...format.restore?.(value) };
}

function decode(cell: Json, type: ColumnType | undefined, images: Json[]): Json {
  if (type === "json" && typeof cell === "string") {
    const parsed = parseJson(cell);
    return "value" in parsed ? parsed.value : cell;
  }
  if (type === "picture" && isObject(cell)) {
    const image = typeof cell.index === "number" ? images[cell.index] : null;
    return isObject(image) && typeof image.bytes === "string"
      ? inlineImage(image.bytes)
      : { url: cell.url ?? null };
  }
  if (type === undefined || typeof type === "string") return cell;
  if (isList(type)) return Array.isArray(cell) ? cell.map((item) => decode(item, type[0], images)) : cell;
  if (!isObject(cell)) return cell;
  return Object.fromEntries(
    Object.entries(cell).map(([key, item]) => [key, decode(item, type[key], images)]),
  );
}

/** Puts back what did not fit the columns. `rest` has a list's items by their indexes. */
function merge(value: Json | undefined, rest: Json): Json {
  if (!isObject(rest)) return rest;
  if (Array.isArray(value))
    return value.map((item, index) => (index in rest ? merge(item, rest[index] ?? null) : item));
  if (!isObject(value)) return rest;
  const merged = Object.entries(rest).map(([key, item]) => [
    key,
    Object.hasOwn(value, key) ? merge(value[key], item) : item,
  ]);
  return { ...value, ...(Object.fromEntries(merged) as JsonObject) };
}
