/** What an import reads: a file, several, a folder or a zip archive. */
import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import type { ReadOptions } from "@stepmark/core";
import {
  type InputFile,
  LIMITS,
  type OpenedFile,
  openFile,
  openFiles,
  type Source,
  tooManyFiles,
  unzip,
  withArchivesOpened,
} from "@stepmark/formats";
import { withSource } from "./file-source.ts";
import { filesInFolder } from "./files-in-folder.ts";
import { type FindFile, ImageLoader } from "./load-images.ts";

/** Several files or folders each have the name by which the others refer to them, and which messages give. */
export type ImportPath = string | NamedPath[];
export interface NamedPath {
  path: string;
  name: string;
}

export interface Input {
  size: number;
  /** Set where it is one plain file. */
  source?: Source;
  images: ImageLoader;
  open(options: ReadOptions, survey?: Parameters<typeof openFile>[2]): Promise<OpenedFile>;
}

/** `imageFolder` is where the pictures of one plain file are looked for. Without it they are among `pictures`. */
export async function withInput<T>(
  { path, imageFolder, pictures = [] }: { path: ImportPath; imageFolder?: string; pictures?: NamedPath[] },
  use: (input: Input) => Promise<T>,
): Promise<T> {
  if (typeof path !== "string" || (await stat(path)).isDirectory()) {
    const found = await findFiles(path);
    const outside = new Set(found.outside);
    return use(several(await withArchivesOpened(found.files), outside));
  }
  return withSource(path, async (source) => {
    const files = await unzip(source);
    if (files) return use(several(files));
    return use({
      size: source.size,
      source,
      images:
        imageFolder === undefined
          ? several((await findFiles(pictures)).files).images
          : new ImageLoader(filesInFolder(imageFolder)),
      open: (options, survey) => openFile(source, options, survey),
    });
  });
}

/** `outside` are the files that a link leads to from beyond the folder. They are read as records, never as pictures. */
function several(files: InputFile[], outside = new Set<string>()): Input {
  const byName = new Map(files.map((file) => [file.name.normalize(), file]));
  const findPicture: FindFile = async (path) => {
    const file = byName.get(path.normalize());
    if (!file) return "missing";
    if (outside.has(file.name)) return "outside";
    return file.size > LIMITS.imageBytes ? "too-large" : Buffer.from(await file.open().read(0, file.size));
  };
  return {
    size: files.reduce((sum, file) => sum + file.size, 0),
    images: new ImageLoader(findPicture),
    open: (options, survey) => openFiles(files, options, survey),
  };
}

interface Found {
  files: (InputFile & NamedPath)[];
  outside: string[];
}

/** The files that the paths name, and those in the folders that they name. */
export async function findFiles(path: ImportPath): Promise<Found> {
  const found: Found = { files: [], outside: [] };
  for (const each of typeof path === "string" ? [{ path, name: "" }] : path)
    await addFiles(found, each.path, each.name, await realpath(each.path));
  return found;
}

/** A link to a file is followed, since Hugging Face's cache is made of them. A link to a folder is not. */
async function addFiles(found: Found, path: string, name: string, top: string): Promise<void> {
  const stats = await stat(path);
  if (stats.isFile()) {
    const { size } = stats;
    const read: Source["read"] = (position, length) =>
      withSource(path, (source) => source.read(position, length));
    if (found.files.push({ name, path, size, open: () => ({ size, read }) }) > LIMITS.filesPerImport)
      throw tooManyFiles();
  }
  for (const entry of stats.isDirectory() ? await readdir(path, { withFileTypes: true }) : []) {
    const [inner, innerName] = [join(path, entry.name), posix.join(name, entry.name)];
    if (entry.isSymbolicLink()) {
      if (!(await stat(inner).catch(() => null))?.isFile()) continue;
      const within = relative(top, await realpath(inner));
      if (within.split(sep)[0] === ".." || isAbsolute(within)) found.outside.push(innerName);
    }
    if (entry.name !== ".git") await addFiles(found, inner, innerName, top);
  }
}
