import { createReadStream, createWriteStream, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import {
  describeExport,
  EXPORT_FORMATS,
  type ExportOptions,
  exportOptionsSchema,
  UserError,
} from "@stepmark/core";
import { type Command, Option } from "commander";
import { defineCommand, warn } from "../../command-line/command.ts";
import { runHere } from "../../command-line/run-here.ts";
import { validate } from "../../validate.ts";
import { getProject } from "../projects/find-project.ts";
import { exportPath, getExportFile } from "./export-files.ts";
import { exportProject, exportToFile } from "./export-project.ts";

type Chunks = Iterable<string> | AsyncIterable<Buffer>;

/** Writes to standard output, or to a file that appears whole or not at all. */
async function deliver(chunks: Chunks, out: string | undefined): Promise<void> {
  if (!out || out === "-") return pipeline(chunks, process.stdout, { end: false });
  if (!existsSync(dirname(out)))
    throw new UserError("file", `The folder ${dirname(out)} does not exist. Create it, or change --out.`);
  // A device or a pipe is written to, and never replaced.
  if (existsSync(out) && !statSync(out).isFile()) return pipeline(chunks, createWriteStream(out));
  const partial = `${out}.${process.pid}.partial`;
  try {
    await pipeline(chunks, createWriteStream(partial));
    renameSync(partial, out);
  } finally {
    rmSync(partial, { force: true });
  }
}

export function exportCommands(program: Command): void {
  defineCommand<ExportOptions & { project: string; out?: string; kept?: string }>(
    program
      .command("export")
      .description("Write a project's labels to standard output or a file")
      .requiredOption("--project <name>", "the project")
      .addOption(
        new Option("--format <format>", "the file format").choices(EXPORT_FORMATS).default("prm800k"),
      )
      .option("--training", "one consensus record for each finished solution")
      .option("--force", "make a training export although agreement is too low")
      .option("--out <file>", "the file to write")
      .option("--keep-as <name>", "also keep the export in the data folder, under this name")
      .option("--kept <name>", "write a kept export again, unchanged")
      .option("--model-labels", "include automatic labels, marked as a model's")
      .addOption(
        new Option("--neutral <reading>", "trl: how a neutral step is labelled")
          .choices(["positive", "negative"])
          .default("positive"),
      )
      .option("--alternatives", "trl: add a row for each rated alternative and written step"),
    async (db, flags) => {
      const { out, kept, json, format, training, force, keepAs, modelLabels, neutral, alternatives } = flags;
      const project = getProject(db, flags.project);
      const toFile = out !== undefined && out !== "-";
      if (json && !toFile && !keepAs)
        throw new UserError(
          "invalid",
          "--json prints the summary on standard output, so the records need --out FILE or --keep-as NAME.",
        );
      if (kept) {
        const file = getExportFile(db, project, kept);
        await deliver(createReadStream(exportPath(db, file.id)), out);
        return toFile ? { json: file, text: file.description } : null;
      }

      const options = validate(
        exportOptionsSchema,
        { format, training, force, keepAs, modelLabels, neutral, alternatives },
        "An option",
      );
      const summary = await runHere(db, { kind: "export", projectId: project.id, input: options }, (job) =>
        keepAs
          ? exportToFile(db, project, options, job)
          : exportProject(db, project, options, (chunks) => deliver(chunks, out), job),
      );
      if (summary.file && (toFile || !json))
        await deliver(createReadStream(exportPath(db, summary.file)), out);
      for (const warning of summary.warnings) warn(warning);
      const text = Object.values(describeExport(summary)).filter(Boolean).join("\n");
      if (json) return { json: summary, text };
      console.error(text);
      return null;
    },
  );
}
