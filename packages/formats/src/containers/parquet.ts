import { Buffer, isUtf8 } from "node:buffer";
import type { Json, JsonObject } from "@stepmark/core";
import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import type { Source } from "../contract.ts";
import { cutOff, damaged, TOO_DEEP, TOO_LARGE, unpacksTooLarge } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";
import { readBytes } from "./bytes.ts";
import type { BadRow, Batches, Container, Row } from "./container.ts";
import { shortenFloats } from "./float32.ts";

const BATCH_ROWS = 500;
/** Roughly what a value takes in memory, however well it compresses. */
const BYTES_PER_VALUE = 16;

export async function openParquet(source: Source): Promise<Container> {
  if (source.size < 12 || (await readBytes(source, source.size - 4, 4)).toString() !== "PAR1") {
    throw cutOff("it starts as Parquet but lacks Parquet's closing index");
  }
  const file: AsyncBuffer = {
    byteLength: source.size,
    slice: async (start, end = source.size) =>
      new Uint8Array(await readBytes(source, start, end - start)).buffer,
  };
  const metadata = await parquetMetadataAsync(file).catch(throwDamaged);
  checkSizes(metadata);
  const schema = parquetSchema(metadata);
  let count = 0;

  async function* batches(): Batches {
    for (const group of metadata.row_groups) {
      const range = { rowStart: count, rowEnd: count + Number(group.num_rows) };
      const values = await parquetReadObjects({ file, metadata, compressors, utf8: false, ...range }).catch(
        throwDamaged,
      );
      while (values.length > 0)
        yield values
          .splice(0, BATCH_ROWS)
          .map((value) => toRow(shortenFloats(value, schema), `row ${++count}`));
    }
  }
  return {
    name: "Parquet",
    progress: () => count / Math.max(Number(metadata.num_rows), 1),
    batches: batches(),
  };
}

function throwDamaged(error: unknown): never {
  throw damaged("Parquet file", error);
}

function checkSizes({ row_groups: groups }: FileMetaData): void {
  let total = 0;
  for (const { columns } of groups) {
    let size = 0;
    for (const { meta_data: column } of columns) {
      size += Math.max(
        Number(column?.total_uncompressed_size ?? 0),
        Number(column?.num_values ?? 0) * BYTES_PER_VALUE,
      );
    }
    if (size > LIMITS.inMemoryBytes) {
      throw unpacksTooLarge(
        "A row group of the file",
        LIMITS.inMemoryBytes,
        "Save it with smaller row groups.",
      );
    }
    total += size;
  }
  if (total > LIMITS.unpackedBytes) throw unpacksTooLarge("The file", LIMITS.unpackedBytes, "Split it.");
}

function toRow(record: unknown, place: string): Row | BadRow {
  let characters = 0;
  let tooDeep = false;
  const toJson = (value: unknown, depth: number): Json => {
    if (typeof value === "string") characters += value.length;
    if (typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number") return Number.isFinite(value) ? value : null;
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (value instanceof Date) return value.toJSON();
    // Older writers leave text unmarked, so only the bytes tell it from a picture.
    if (value instanceof Uint8Array)
      return toJson(Buffer.from(value).toString(isUtf8(value) ? "utf8" : "base64"), depth);
    if (typeof value !== "object" || value === null) return null;
    tooDeep ||= depth >= LIMITS.nesting;
    if (tooDeep) return null;
    if (Symbol.iterator in value)
      return Array.from(value as Iterable<unknown>, (item) => toJson(item, depth + 1));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toJson(item, depth + 1)]));
  };
  const value = toJson(record, 0) as JsonObject;
  if (characters > LIMITS.recordCharacters) return { place, cause: TOO_LARGE, code: "record-too-large" };
  return tooDeep ? { place, cause: TOO_DEEP } : { place, value };
}
