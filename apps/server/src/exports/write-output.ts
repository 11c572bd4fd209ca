import { createWriteStream, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { UserError } from "@stepmark/core";

export function assertFolderExists(path: string): void {
  if (existsSync(dirname(path))) return;
  throw new UserError(
    "file",
    `The folder ${dirname(path)} does not exist. Create it, or write somewhere else.`,
  );
}

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Takes an export's bytes. It is not called if the export is refused. */
export type Sink = (chunks: Chunks) => Promise<void>;

/** Writes to standard output, or to a file that appears whole or not at all. */
export async function writeOutput(chunks: Chunks, out: string | undefined): Promise<void> {
  if (!out || out === "-") return pipeline(chunks, process.stdout, { end: false });
  // A device or a pipe is written to, and never replaced.
  if (existsSync(out) && !statSync(out).isFile()) return pipeline(chunks, createWriteStream(out));
  const partial = `${out}.${process.pid}.partial`;
  try {
    await pipeline(chunks, createWriteStream(partial));
    renameSync(partial, out);
  } finally {
    rmSync(partial, { force: true });
  }
}
