import { readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { LIMITS } from "@stepmark/formats";
import type { FindFile } from "./load-images.ts";

/** Reads files within a folder. A link is followed only if it leads to somewhere within it too. */
export function filesInFolder(folder: string): FindFile {
  return async (path) => {
    const real = await realpath(join(folder, path)).catch(() => null);
    if (real === null) return "missing";
    const within = relative(await realpath(folder), real);
    if (within.split(sep)[0] === ".." || isAbsolute(within)) return "outside";
    const stats = await stat(real);
    if (!stats.isFile()) return "missing";
    return stats.size > LIMITS.imageBytes ? "too-large" : readFile(real).catch(() => "missing" as const);
  };
}
