/** A dataset travels as a zip archive of its folder: numbered Parquet files for each side, and the card as README.md. */
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { ExportOptions } from "@stepmark/core";
import { frontMatter } from "@stepmark/formats";
import { ZipFile } from "yazl";
import type { Chunk, RecordWriting } from "./write-records.ts";

export const CARD_FILE = "README.md";
export const DATA_FILE = /^(?:train|test)-\d{5}\.parquet$/;
/** A Parquet file's footer describes each row group, and its writer and readers hold all of that in memory. */
const GROUPS_PER_FILE = 64;

type Entry = [name: string, chunks: Iterable<Chunk>];

/** `finish` is called after the last record, and gives the card. */
export function datasetArchive(
  name: string,
  options: ExportOptions,
  writing: RecordWriting,
  finish: () => string,
  groupsPerFile = GROUPS_PER_FILE,
): AsyncIterable<Chunk> {
  const { summary } = writing;
  function* entries(): Generator<Entry> {
    const files: { split: string; path: string }[] = [];
    for (const side of options.split ? (["train", "test"] as const) : [options.side]) {
      const [split, atStart] = [side ?? "train", summary.records];
      let count = 0;
      for (const file of writing.files(side, groupsPerFile)) {
        const [before, first] = [summary.records, file.next().value];
        // `load_dataset` fails on a side that has no rows.
        if (summary.records === before && (options.split || count > 0)) continue;
        yield [`${split}-${String(count++).padStart(5, "0")}.parquet`, startingWith(first, file)];
      }
      if (count === 0) {
        summary.warnings.push(`No record fell on the ${split} side, so the dataset has none.`);
        continue;
      }
      if (options.split) summary.sides = { ...summary.sides, [split]: summary.records - atStart };
      files.push({ split, path: `${split}-*.parquet` });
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
