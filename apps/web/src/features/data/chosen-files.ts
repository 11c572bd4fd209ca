import { plural } from "@stepmark/core";

/** A file with its path among those that were chosen with it. */
export interface ChosenFile {
  file: File;
  name: string;
}

export function fromPicker(files: FileList | null): ChosenFile[] {
  return Array.from(files ?? [], (file) => ({ file, name: file.webkitRelativePath || file.name }));
}

/** The dropped files, and those in dropped folders. */
export async function fromDrop({ items, files }: DataTransfer): Promise<ChosenFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return fromPicker(files);
  return (await Promise.all(entries.map(filesIn))).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ file, name: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: ChosenFile[] = [];
  // Each call gives only some of a folder's entries.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return found;
    for (const each of some) found.push(...(await filesIn(each)));
  }
}

/** What the import is called: the file's or the folder's name. */
export function describeChosen(files: ChosenFile[]): string {
  const [first = "", ...others] = new Set(files.map(({ name }) => name.split("/")[0]));
  return others.length === 0 ? first : `${first} and ${plural(others.length, "other")}`;
}
