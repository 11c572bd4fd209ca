import { UserError } from "@stepmark/core";
import type { InputFile, Source } from "../contract.ts";
import { TOO_LARGE } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";
import { WORKBOOK_PATH } from "../xlsx/workbook.ts";
import { readBytes } from "./bytes.ts";
import type { BadRow, Batches, Container, ContainerContext, Row } from "./container.ts";
import { jsonRow } from "./json-row.ts";
import { openXlsx } from "./xlsx.ts";
import { assertUnpacksWithinLimit, listZip } from "./zip.ts";

const isWorkbook = (files: InputFile[]): boolean => files.some(({ name }) => name === WORKBOOK_PATH);

/** A log that was interrupted has only its journal's header. */
const inspectHeader = (files: InputFile[]): InputFile | undefined =>
  files.find(({ name }) => name === "_journal/start.json") ??
  (files.some(isInspectSample) ? files.find(({ name }) => name === "header.json") : undefined);

const isInspectSample = ({ name }: InputFile): boolean => /^samples\/.+_epoch_\d+\.json$/.test(name);

/** The files of a zip archive. Null for one that is a single document: a workbook or an Inspect log. */
export async function filesOfZip(source: Source): Promise<InputFile[] | null> {
  const files = await listZip(source);
  if (isWorkbook(files) || inspectHeader(files)) return null;
  assertUnpacksWithinLimit(files);
  return files;
}

/** Opens a zip archive that is a single document. */
export async function openZip(source: Source, context: ContainerContext): Promise<Container> {
  const files = await listZip(source);
  if (isWorkbook(files)) return openXlsx(files, context);
  const header = inspectHeader(files);
  if (header) return openInspectLog(header, files);
  throw new UserError(
    "unsupported-file",
    "The file is a zip archive of other files, which cannot be opened here. Unpack it first.",
  );
}

/** Each sample becomes a row in the shape of a JSON log. */
function openInspectLog(header: InputFile, files: InputFile[]): Container {
  assertUnpacksWithinLimit(files);
  const samples = files
    .filter(isInspectSample)
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  let done = 0;
  async function* batches(): Batches {
    const log = await readRow(header);
    if ("cause" in log) return yield [log];
    for (const sample of samples) {
      const row = await readRow(sample);
      done++;
      yield [
        "cause" in row
          ? row
          : { place: row.place, value: { eval: log.value.eval ?? {}, samples: [row.value] } },
      ];
    }
  }
  return { name: "Inspect log", progress: () => done / samples.length, batches: batches() };
}

async function readRow({ name, size, open }: InputFile): Promise<Row | BadRow> {
  if (size > LIMITS.recordCharacters) return { place: name, cause: TOO_LARGE, code: "record-too-large" };
  return jsonRow((await readBytes(open(), 0, size)).toString(), name);
}
