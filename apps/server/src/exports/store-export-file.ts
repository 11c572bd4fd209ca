import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describeExport, type ExportOptions, type ExportSummary, UserError } from "@stepmark/core";
import { type Db, exportFiles, write } from "@stepmark/db";
import { WRITERS } from "@stepmark/formats";
import type { Project } from "../store/projects.ts";
import { exportPath, findExportFile } from "./export-files.ts";
import type { Chunks, Sink } from "./write-output.ts";

function fileTypeOf({ format, parquet, dataset }: ExportOptions): { extension: string; mediaType: string } {
  if (dataset) return { extension: "zip", mediaType: "application/zip" };
  return parquet ? { extension: "parquet", mediaType: "application/vnd.apache.parquet" } : WRITERS[format];
}

/** The name under which a kept export's card is kept. */
export function cardName(keepAs: string): string {
  return `${keepAs}.card`;
}

/** Returns the file's SHA-256. */
async function writeHashed(path: string, chunks: Chunks): Promise<string> {
  const hash = createHash("sha256");
  async function* hashed(): AsyncGenerator<string | Uint8Array> {
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  await writeFile(path, hashed(), { flush: true });
  return hash.digest("hex");
}

/** Keeps what `produce` writes, and its card. The files are on disk before they are listed. */
export async function storeExportFile(
  db: Db,
  project: Project,
  options: ExportOptions,
  produce: (sink: Sink) => Promise<ExportSummary>,
): Promise<ExportSummary> {
  const { format, training, side, keepAs, card } = options;
  const names = keepAs ? [keepAs, ...(card ? [cardName(keepAs)] : [])] : [];
  const assertNamesAreFree = (): void => {
    const taken = names.find((name) => findExportFile(db, project, name));
    if (!taken) return;
    const message = `An export is kept as "${taken}" already, and is never overwritten. Choose another name.`;
    throw new UserError("name-taken", message, 409);
  };
  assertNamesAreFree();
  const today = new Date().toISOString().slice(0, 10);
  const title =
    keepAs ?? [project.name, format, training && "training", side, today].filter(Boolean).join("-");
  const stem = title.replace(/[^\p{L}\p{N}._]+/gu, "-");
  const [file, cardFile] = [randomUUID(), randomUUID()];
  mkdirSync(join(db.folder, "exports"), { recursive: true });
  try {
    let sha256 = "";
    const summary = await produce(async (chunks) => {
      sha256 = await writeHashed(exportPath(db, file), chunks);
    });
    const { extension, mediaType } = fileTypeOf(options);
    const description = Object.values(describeExport(summary)).filter(Boolean).join(" ");
    const rows = [{ id: file, fileName: `${stem}.${extension}`, mediaType, sha256, description }];
    if (summary.card !== null) {
      rows.push({
        id: cardFile,
        fileName: `${stem}.md`,
        mediaType: "text/markdown; charset=utf-8",
        sha256: await writeHashed(exportPath(db, cardFile), [summary.card]),
        description: `The dataset card of ${stem}.${extension}.`,
      });
    }
    const stored = rows.map((row, index) => ({
      ...row,
      projectId: project.id,
      name: names[index],
      bytes: statSync(exportPath(db, row.id)).size,
      createdAt: Date.now(),
    }));
    write(db, () => {
      assertNamesAreFree();
      db.insert(exportFiles).values(stored).run();
    });
    return { ...summary, file, cardFile: summary.card === null ? null : cardFile };
  } catch (error) {
    for (const id of [file, cardFile]) rmSync(exportPath(db, id), { force: true });
    throw error;
  }
}
