import { allImages, type ExportFormat } from "@stepmark/core";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import type { RecordWriter, WriteOptions } from "../contract.ts";
import { DATASET_FORMATS } from "./dataset-formats.ts";
import { PARQUET_METADATA, parquetSchema } from "./declare-schema.ts";
import { allColumns, toRow } from "./to-row.ts";

/** A row group ends once its rows have about this much text and pictures. It bounds the memory of writer and reader. */
const GROUP_CHARACTERS = 4 * 1024 ** 2;

/** Writes a format's records as Parquet, a row group at a time. It takes pictures as data URLs. */
export function createParquetWriter(format: ExportFormat, options: WriteOptions): RecordWriter {
  const { columns: own, rows: rowsOf, imagesOf = allImages } = DATASET_FORMATS[format];
  const columns = allColumns(own);
  const bytes = new ByteWriter();
  const schema = parquetSchema(columns);
  const parquet = new ParquetWriter({
    writer: bytes,
    schema,
    statistics: false,
    kvMetadata: [PARQUET_METADATA],
  });
  let rows: Record<string, unknown>[] = [];
  let characters = 0;
  return {
    add(record) {
      let longest = 0;
      for (const [index, json] of rowsOf(record, options).entries()) {
        const images = imagesOf(record, index);
        const size = json.length + (own.images ? 0 : images.reduce((sum, { url }) => sum + url.length, 0));
        rows.push(toRow(record, JSON.parse(json), own, images));
        characters += size;
        longest = Math.max(longest, size);
      }
      return longest;
    },
    isFull: () => characters >= GROUP_CHARACTERS,
    take(isLast) {
      const columnData = Object.keys(columns).map((name) => ({ name, data: rows.map((row) => row[name]) }));
      void parquet.write({ columnData, rowGroupSize: rows.length });
      if (isLast) void parquet.finish();
      const written = new Uint8Array(bytes.getBuffer());
      [rows, characters, bytes.index] = [[], 0, 0];
      return written;
    },
  };
}
