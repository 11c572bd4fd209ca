/** Fits a record to a dataset's declared columns. What does not fit goes into `other_keys`, so nothing is lost. */
import { Buffer } from "node:buffer";
import type { Image, Json, JsonObject, SolutionRecord } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import { type Columns, type ColumnType, isList } from "./column-types.ts";

/** The columns that every dataset has after its format's own. */
export const COMMON_COLUMNS = {
  sample_id: "string",
  generator: "string",
  votes: "int64",
  confidence: "float64",
  images: ["image"],
  other_keys: "json",
} as const satisfies Columns;

/** A format's own `images` are the problem's. In a dataset that name is for all of a row's pictures. */
export function allColumns({ images, ...own }: Columns): Columns {
  return { ...own, ...(images && { problem_images: images }), ...COMMON_COLUMNS };
}

/** `pictures` are the row's, as data URLs where Stepmark holds them. */
export function toRow(
  record: SolutionRecord,
  value: JsonObject,
  columns: Columns,
  pictures: Image[],
): Record<string, unknown> {
  const inline = [...new Set(pictures.map(({ url }) => url))].filter((url) => url.startsWith("data:"));
  const { cell, rest } = fit(value, columns, inline);
  const { images, ...own } = cell as Record<string, unknown>;
  const [{ id, metadata }] = record.samples;
  const generator = metadata.generator ?? null;
  return {
    ...own,
    problem_images: images,
    sample_id: id,
    generator: own.generator ?? (typeof generator === "object" ? null : String(generator)),
    votes: BigInt(record.consensus?.votes.reduce((sum, { count }) => sum + count, 0) ?? 0),
    confidence: record.consensus?.confidence,
    // A picture that Stepmark does not hold is never listed: a loader would fetch its address.
    images: inline.map((url) => ({ bytes: Buffer.from(url.slice(url.indexOf(",") + 1), "base64") })),
    other_keys: JSON.stringify(rest),
  };
}

interface Fitted {
  cell: unknown;
  /** The value, or its parts by key or index, that the cell does not hold. */
  rest?: Json;
}

function fit(value: Json | undefined, type: ColumnType, inline: string[]): Fitted {
  if (value === undefined || value === null) return { cell: null };
  if (type === "json") return { cell: JSON.stringify(value) };
  if (type === "picture") {
    const { url } = value as Image;
    const index = inline.indexOf(url);
    return { cell: index < 0 ? { url } : { index: BigInt(index) } };
  }
  if (type === "string" && typeof value !== "object") {
    // Parquet's text is UTF-8, which cannot hold half of a character.
    const cell = String(value).replace(/\p{Surrogate}/gu, "\ufffd");
    return cell === value ? { cell } : { cell, rest: value };
  }
  if (type === "int64" && Number.isSafeInteger(value)) return { cell: BigInt(value as number) };
  if (type === "float64" && typeof value === "number") return { cell: value };
  if (type === "bool" && typeof value === "boolean") return { cell: value };
  if (typeof type === "string") return { cell: null, rest: value };

  if (isList(type)) {
    if (!Array.isArray(value)) return { cell: null, rest: value };
    const items = value.map((item) => fit(item, type[0], inline));
    return { cell: items.map(({ cell }) => cell), rest: restOf(items.entries()) };
  }
  // A step, or PRM800K's written step, may be given as its text alone.
  if (typeof value === "string" && "text" in type) return fit({ text: value }, type, inline);
  if (!isObject(value)) return { cell: null, rest: value };
  const cell: Record<string, unknown> = {};
  const misfits: [string, Fitted][] = [];
  for (const key in value) {
    const field = Object.hasOwn(type, key) ? type[key] : undefined;
    const fitted = field ? fit(value[key], field, inline) : { cell: null, rest: value[key] };
    if (field) cell[key] = fitted.cell;
    if (fitted.rest !== undefined) misfits.push([key, fitted]);
  }
  return { cell, rest: restOf(misfits) };
}

function restOf(parts: Iterable<[string | number, Fitted]>): JsonObject | undefined {
  const left = [...parts].flatMap(([key, { rest }]) => (rest === undefined ? [] : [[key, rest]]));
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}
