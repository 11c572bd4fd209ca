import { Buffer } from "node:buffer";
import { Readable } from "node:stream";
import { UserError } from "@stepmark/core";
import yauzl from "yauzl";
import type { InputFile, Source } from "../contract.ts";
import { cutOff, damaged, tooManyFiles, unpacksTooLarge } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";
import { type Chunks, readChunks } from "./bytes.ts";
import { rewindingSource } from "./rewinding-source.ts";

const ZSTANDARD = 93;

/** The files in a zip archive. yauzl stops one that unpacks to more than it declares. */
export async function listZip(source: Source): Promise<InputFile[]> {
  class SourceReader extends yauzl.RandomAccessReader {
    override _readStreamForRange(start: number, end: number): Readable {
      return Readable.from(readChunks(source, start, end), { objectMode: false });
    }
  }
  const files = new Map<string, InputFile>();
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new SourceReader(), source.size, {
      autoClose: false,
    });
    if (zip.entryCount > LIMITS.filesPerImport) throw tooManyFiles();
    for await (const entry of zip.eachEntry()) {
      const { fileName: name, uncompressedSize: size } = entry;
      if (!name.endsWith("/"))
        files.set(name, { name, size, open: () => rewindingSource(size, () => unpack(zip, entry)) });
    }
  } catch (error) {
    if (/end of central directory/i.test(String(error)))
      throw cutOff("it starts as a zip archive or workbook but lacks the closing index");
    throw damaged("zip archive or workbook", error);
  }
  return [...files.values()];
}

export function assertUnpacksWithinLimit(files: InputFile[]): void {
  if (files.reduce((sum, file) => sum + file.size, 0) > LIMITS.unpackedBytes)
    throw unpacksTooLarge("The archive", LIMITS.unpackedBytes, "Split it.");
}

async function* unpack(zip: yauzl.ZipFile, entry: yauzl.Entry): Chunks {
  if (entry.isEncrypted())
    throw new UserError("encrypted-file", "The archive has a password. Unpack it, and import the folder.");
  try {
    if (entry.compressionMethod === ZSTANDARD) yield await unpackZstandard(zip, entry);
    else yield* await zip.openReadStreamPromise(entry);
  } catch (error) {
    throw damaged("zip archive", error);
  }
}

/** Inspect compresses its newer logs so. Node 20 has no stream for it. */
async function unpackZstandard(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Buffer> {
  if (Math.max(entry.uncompressedSize, entry.compressedSize) > LIMITS.inMemoryBytes)
    throw unpacksTooLarge("A file in the archive", LIMITS.inMemoryBytes, "Unpack it first.");
  const { decompressZstd } = await import("hyparquet-compressors");
  const packed = await (await zip.openReadStreamPromise(entry, { decodeFileData: false })).toArray();
  const bytes = Buffer.alloc(entry.uncompressedSize);
  decompressZstd(Buffer.concat(packed), bytes);
  return bytes;
}
