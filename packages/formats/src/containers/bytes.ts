import { Buffer } from "node:buffer";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Source } from "../contract.ts";
import { cutOff, damaged, unpacksTooLarge } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";

export type Chunks = AsyncGenerator<Buffer, void>;

/** Small enough that V8 allocates a chunk's text in the young generation, which is cheaper to collect. */
const CHUNK_BYTES = 96 * 1024;

export async function readBytes(source: Source, position: number, length: number): Promise<Buffer> {
  const bytes = await source.read(position, Math.min(length, source.size - position));
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export async function* readChunks(source: Source, start: number, end: number): Chunks {
  for (let position = start; position < end; ) {
    const chunk = await readBytes(source, position, Math.min(CHUNK_BYTES, end - position));
    if (chunk.length === 0) throw cutOff("it became shorter while it was being read");
    position += chunk.length;
    yield chunk;
  }
}

export async function* gunzip(chunks: Chunks): Chunks {
  const input = Readable.from(chunks, { highWaterMark: 1 });
  // An error reaches the loop below through the last stream.
  const output = pipeline(input, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  let size = 0;
  try {
    for await (const chunk of output as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > LIMITS.unpackedBytes) throw unpacksTooLarge("The file", LIMITS.unpackedBytes, "Split it.");
      yield chunk;
    }
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === "Z_BUF_ERROR") throw cutOff("its gzip data ends early");
    throw code?.startsWith("Z_") ? damaged("gzip file", error) : error;
  }
}

/** Gives random access to a gzipped workbook or Parquet file. */
export async function bufferInMemory(chunks: Chunks): Promise<Source> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > LIMITS.inMemoryBytes)
      throw unpacksTooLarge("The file", LIMITS.inMemoryBytes, "Unpack it first.");
    parts.push(chunk);
  }
  const bytes = Buffer.concat(parts);
  return { size, read: async (position, length) => bytes.subarray(position, position + length) };
}
