import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@stepmark/core";
import { type Source, unzip } from "@stepmark/formats";
import { withSource } from "../imports/file-source.ts";
import { CARD_FILE, DATA_FILE } from "./dataset-archive.ts";
import { type Chunks, writeOutput } from "./write-output.ts";

const PIECE_BYTES = 1024 ** 2;

const isOfDataset = (name: string): boolean => name === CARD_FILE || DATA_FILE.test(name);

/** An earlier dataset is replaced. Any other README is not, nor Parquet files that the new card would claim. */
export function assertFolderIsFree(folder: string): void {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const inTheWay = names.find((name) => name === CARD_FILE || /^(?:train|test)-.*\.parquet$/.test(name));
  // The tag in the front matter marks a card as Stepmark's.
  const card = names.includes(CARD_FILE) ? readFileSync(join(folder, CARD_FILE), "utf8") : "";
  if (!inTheWay || /^---.*?^ *- stepmark$/ms.test(card)) return;
  throw new UserError(
    "file",
    `${folder} has a ${inTheWay}, and is not a dataset that Stepmark wrote. Name a new folder.`,
  );
}

/** Unpacks a dataset's archive into a folder, which is changed only once all of the archive has come. */
export async function writeDatasetFolder(archive: Chunks, folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  // Loaders pass over a hidden folder, should a killed command leave this one.
  const partial = mkdtempSync(join(folder, ".partial-"));
  try {
    await writeOutput(archive, join(partial, "archive"));
    await withSource(join(partial, "archive"), async (source) => {
      const files = (await unzip(source))?.filter(({ name }) => isOfDataset(name)) ?? [];
      for (const file of files) await writeOutput(piecesOf(file.open()), join(partial, file.name));
    });
    for (const name of readdirSync(folder).filter(isOfDataset)) rmSync(join(folder, name));
    for (const name of [...readdirSync(partial).filter((name) => DATA_FILE.test(name)), CARD_FILE])
      renameSync(join(partial, name), join(folder, name));
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

async function* piecesOf(source: Source): AsyncGenerator<Uint8Array> {
  for (let position = 0; position < source.size; position += PIECE_BYTES)
    yield await source.read(position, PIECE_BYTES);
}
