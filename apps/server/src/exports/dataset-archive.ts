/** A dataset travels as a zip archive of its folder: a Parquet file for each side, and the card as README.md. */
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { ExportOptions } from "@stepmark/core";
import { frontMatter } from "@stepmark/formats";
import { ZipFile } from "yazl";
import type { Chunk, RecordWriting } from "./write-records.ts";

export const CARD_FILE = "README.md";
export const SIDE_FILES = { train: "train.parquet", test: "test.parquet" };

type Entry = [name: string, chunks: Iterable<Chunk>];

/** `finish` is called after the last record, and gives the card. */
export function datasetArchive(
  name: string,
  options: ExportOptions,
  { chunks, summary }: RecordWriting,
  finish: () => string,
): AsyncIterable<Chunk> {
  function* entries(): Generator<Entry> {
    const files: { split: string; path: string }[] = [];
    for (const side of options.split ? (["train", "test"] as const) : [options.side]) {
      const [split, before, file] = [side ?? "train", summary.records, chunks(side)];
      const first = file.next().value;
      // `load_dataset` fails on a side that has no rows.
      if (options.split && summary.records === before) {
        summary.warnings.push(`No record fell on the ${split} side, so the dataset has none.`);
        continue;
      }
      yield [SIDE_FILES[split], startingWith(first, file)];
      if (options.split) summary.sides = { ...summary.sides, [split]: summary.records - before };
      files.push({ split, path: SIDE_FILES[split] });
    }
    yield [CARD_FILE, [frontMatter(name, options.format, files), finish()]];
  }
  return zip(entries());
}

function* startingWith(first: Chunk, rest: Iterable<Chunk>): Generator<Chunk> {
  yield first;
  yield* rest;
}

/** Takes the next entry only once the last is written. Parquet is compressed already. */
async function* zip(entries: Iterable<Entry>): AsyncGenerator<Chunk> {
  const archive = new ZipFile();
  const output = archive.outputStream as Readable;
  async function addAll(): Promise<void> {
    for (const [name, chunks] of entries) {
      const stream = Readable.from(chunks, { objectMode: false });
      archive.addReadStream(stream, name, { compress: false });
      await finished(stream);
    }
    archive.end();
  }
  addAll().catch((error) => output.destroy(error));
  yield* output;
}
