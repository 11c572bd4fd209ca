import { posix } from "node:path";
import { UserError } from "@stepmark/core";
import { readBytes } from "../containers/bytes.ts";
import type { InputFile, Source } from "../contract.ts";
import { tooManyFiles } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";

/** What operating systems and Git leave in a folder, and a dataset's card. */
const LITTER = /(?:^|\/)(?:__MACOSX\/|\.git\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$|README\.md$)/;
export const PICTURE_NAME = /\.(?:png|jpe?g|gif|webp)$/i;

/** The files in a zip archive. Null for any other file, and for a workbook or an Inspect log. */
export async function unzip(source: Source): Promise<InputFile[] | null> {
  if (!/^504b(?:0304|0506)/.test((await readBytes(source, 0, 4)).toString("hex"))) return null;
  return (await import("../containers/open-zip.ts")).filesOfZip(source);
}

/** The files in order of name, with each zip archive among them as a folder of that name. */
export async function withArchivesOpened(given: InputFile[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const file of given) {
    const inner = /\.zip$/i.test(file.name) ? await unzip(file.open()).catch(nameFile(file)) : null;
    for (const each of inner ?? []) files.push({ ...each, name: `${file.name}/${each.name}` });
    if (!inner) files.push(file);
    if (files.length > LIMITS.filesPerImport) throw tooManyFiles();
  }
  return files;
}

export function inReadingOrder(files: InputFile[]): InputFile[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return files.filter(({ name }) => !LITTER.test(name)).sort((a, b) => compare(a.name, b.name));
}

type FindFile = (path: string, from: InputFile) => InputFile | undefined;

/** Looks a path up among the import's own files, so nothing outside them can be reached. */
export function fileFinder(files: InputFile[]): FindFile {
  const byName = new Map(files.map((file) => [file.name.normalize(), file]));
  return (path, from) => {
    const relative = path.replaceAll("\\", "/").normalize();
    if (posix.isAbsolute(relative)) return undefined;
    return byName.get(posix.join(posix.dirname(from.name.normalize()), relative));
  };
}

/** An error handler that says which file is meant. */
export function nameFile({ name }: InputFile): (error: unknown) => never {
  return (error) => {
    throw error instanceof UserError
      ? new UserError(error.code, `${name}: ${error.message}`, error.status)
      : error;
  };
}
