import { Buffer } from "node:buffer";
import { UserError } from "@stepmark/core";
import type { Source } from "../contract.ts";
import { emptyFile } from "../file-errors.ts";
import { bufferInMemory, type Chunks, gunzip, readBytes, readChunks } from "./bytes.ts";
import type { Container, ContainerContext } from "./container.ts";
import { decode, decodeAs } from "./decode.ts";
import { openDelimited } from "./delimited.ts";
import { openJson } from "./json-file.ts";
import { peek, totalLength } from "./peek.ts";

const HEAD_CHARACTERS = 200_000;
const PARQUET = "50415231";
const ZIP = "504b0304";

/** Files that people try and that cannot be read, by their first bytes in hexadecimal. */
const UNREADABLE: [RegExp, string][] = [
  [/^d0cf11e0/, "an old Excel workbook (.xls), or one with a password. Save it as .xlsx or CSV"],
  [/^28b52ffd/, "compressed with Zstandard. Unpack it first"],
  [/^425a683.314159/, "compressed with bzip2. Unpack it first"],
  [/^fd377a585a/, "compressed with xz. Unpack it first"],
  [/^1f8b/, "gzipped twice. Unpack it first"],
  [/^(4152524f5731|ffffffff)/, "in Arrow's format. Save it as Parquet or JSON Lines"],
  [/^(fffe0000|0000feff)/, "UTF-32 text. Save it as UTF-8"],
  [/^25504446/, "a PDF. Import JSON, CSV, TSV, xlsx or Parquet"],
];

/** Tells the container from the content, never from the file's name. */
export async function openContainer(source: Source, context: ContainerContext): Promise<Container> {
  if (source.size === 0) throw emptyFile();
  let bytesRead = 0;
  async function* counted(): Chunks {
    for await (const chunk of readChunks(source, 0, source.size)) {
      bytesRead += chunk.length;
      yield chunk;
    }
  }
  const gzipped = (await readBytes(source, 0, 2)).toString("hex") === "1f8b";
  const { head, all } = await peek(
    gzipped ? gunzip(counted()) : counted(),
    (parts) => totalLength(parts) >= 8,
  );
  const start = Buffer.concat(head).subarray(0, 8);
  const magic = start.toString("hex");
  const unreadable = UNREADABLE.find(([pattern]) => pattern.test(magic));
  if (unreadable) throw new UserError("unsupported-file", `The file is ${unreadable[1]}.`);

  const whole = async (): Promise<Source> => (gzipped ? bufferInMemory(all) : source);
  let container: Container;
  if (magic.startsWith(PARQUET)) container = await (await import("./parquet.ts")).openParquet(await whole());
  else if (magic.startsWith(ZIP))
    container = await (await import("./open-zip.ts")).openZip(await whole(), context);
  else container = { ...(await openText(start, all, context)), progress: () => bytesRead / source.size };
  return gzipped ? { ...container, name: `${container.name}, gzipped` } : container;
}

async function openText(
  start: Buffer,
  chunks: Chunks,
  context: ContainerContext,
): Promise<Omit<Container, "progress">> {
  const decoded = context.encoding ? decodeAs(context.encoding, chunks) : decode(start, chunks, context.note);
  const { head, all } = await peek(decoded.texts, (parts) => totalLength(parts) >= HEAD_CHARACTERS);
  const text = head.join("");
  if (text.length < HEAD_CHARACTERS && !text.trim()) throw emptyFile();
  if (text.startsWith("version https://git-lfs.")) {
    throw new UserError(
      "git-lfs-pointer",
      "The file is a Git LFS pointer, not the data. Run `git lfs install` and `git lfs pull` in its repository, then import it again.",
    );
  }
  if (/^\s*<(?:!doctype html|html)/i.test(text)) {
    throw new UserError("unsupported-file", "The file is a web page, not the data. Download the raw file.");
  }
  const json = openJson(text, all);
  if (!json && text.slice(0, 1000).split("\0").length > 3) {
    throw new UserError("unsupported-file", "The file is not text, xlsx or Parquet, so it cannot be read.");
  }
  const container = json ?? openDelimited(text, all, context);
  const { encoding } = decoded;
  return encoding && encoding !== "UTF-8"
    ? { ...container, name: `${container.name}, ${encoding}` }
    : container;
}
