import type { ExportFormat } from "@stepmark/core";
import type { RecordWriter, WriteOptions } from "../contract.ts";
import { WRITERS } from "./index.ts";

const CHUNK_CHARACTERS = 256 * 1024;

/** Writes a format's records as its own text, a chunk at a time. */
export function createTextWriter(format: ExportFormat, options: WriteOptions): RecordWriter {
  const writer = WRITERS[format].createWriter(options);
  let chunk = writer.head;
  return {
    add(record) {
      const text = writer.write(record);
      chunk += text;
      return text.length;
    },
    isFull: () => chunk.length >= CHUNK_CHARACTERS,
    take(isLast) {
      const written = isLast ? chunk + writer.tail() : chunk;
      chunk = "";
      return written;
    },
  };
}
