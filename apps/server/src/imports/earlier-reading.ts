import { describeFormat } from "@stepmark/core";
import { imports } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { loggedImports } from "./import-log.ts";
import type { ImportRun } from "./import-run.ts";

/** An earlier import that read the same file in another format, as a release that knew fewer formats did. */
export interface EarlierReading {
  /** Why the file cannot be imported beside it. */
  refusal: string;
  /** For a file that could. */
  warning: string;
}

export function findEarlierReading(
  { db, project }: ImportRun,
  fileHash: string,
  format: string,
): EarlierReading | null {
  if (!fileHash) return null;
  const same = db
    .select({ id: imports.id })
    .from(imports)
    .where(and(eq(imports.projectId, project.id), eq(imports.fileHash, fileHash)))
    .all();
  const earlier = loggedImports(db, project.id).findLast(({ id }) => same.some((each) => each.id === id));
  if (!earlier || earlier.format === format) return null;
  const [before, now] = [describeFormat(earlier.format), describeFormat(format)];
  const fact = `This file was imported before as ${before} (import ${earlier.id}), and what that stored is unchanged.`;
  return {
    refusal: `${fact} To read it as ${now}, undo that import first, or use another project. To read it as before, choose that format (--format ${earlier.format}).`,
    warning: `${fact} To keep only this reading of it, undo that import.`,
  };
}
