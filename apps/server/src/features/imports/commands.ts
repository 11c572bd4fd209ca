import { createReadStream, statSync } from "node:fs";
import { basename } from "node:path";
import {
  describeImport,
  IMPORT_TARGETS,
  type ImportOptions,
  type ImportSummary,
  importOptionsSchema,
  nameSchema,
} from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { openFile, READ_FORMATS } from "@stepmark/formats";
import { type Command, Option } from "commander";
import { defineCommand, warn } from "../../command-line/command.ts";
import { runHere } from "../../command-line/run-here.ts";
import { validate } from "../../validate.ts";
import { COMMAND_LINE } from "../audit/audit-log.ts";
import { discardUnusedProject, ensureProject } from "../projects/create-project.ts";
import { withSource } from "./file-source.ts";
import { type ImportRequest, importFile } from "./import-file.ts";
import { removeUpload, saveUpload, uploadPath } from "./uploads.ts";

export function importCommands(program: Command): void {
  defineCommand<ImportOptions & { project: string }, [string]>(
    program
      .command("import <file>")
      .description("Import solutions from a file, or from standard input for -")
      .requiredOption("--project <name>", "the project, which is created if it is missing")
      .addOption(
        new Option("--as <target>", "what the solutions become").choices(IMPORT_TARGETS).default("tasks"),
      )
      .option("--without-labels", "leave the file's labels out, and queue the solutions afresh")
      .addOption(
        new Option("--format <format>", "detected if left out").choices(READ_FORMATS.map(({ name }) => name)),
      )
      .option("--scorer <name>", "take the file's score fields as this scorer's")
      .option("--skip-invalid", "import the valid records even if some are not")
      .option("--dry-run", "say what would happen, and store nothing"),
    async (db, { project, as, withoutLabels, format, scorer, skipInvalid, dryRun }, file) => {
      const name = validate(nameSchema, project, "The project's name");
      const options = validate(
        importOptionsSchema,
        { as, withoutLabels, format, scorer, skipInvalid, dryRun },
        "An option",
      );
      // A pipe can be read only once, and a file is read twice.
      const pipe =
        file === "-"
          ? process.stdin
          : statSync(file).isFile() || statSync(file).isDirectory()
            ? null
            : createReadStream(file);
      const spooled = pipe && (await saveUpload(db, pipe)).upload;
      try {
        const request = {
          path: spooled ? uploadPath(db, spooled) : file,
          fileName: file === "-" ? "standard input" : basename(file),
          options,
        };
        const summary = await importInto(db, name, request);
        const { headline, lines, warnings } = describeImport(
          summary,
          "import the file again with --without-labels",
        );
        for (const warning of warnings) warn(warning);
        return { json: summary, text: [headline, ...lines].join("\n") };
      } finally {
        if (spooled) removeUpload(db, spooled);
      }
    },
  );
}

async function importInto(db: Db, name: string, request: ImportRequest): Promise<ImportSummary> {
  const { protocol } = await withSource(request.path, (source) => openFile(source, request.options));
  const { project, created } = ensureProject(db, COMMAND_LINE, name, protocol);
  try {
    return await runHere(db, { kind: "import", projectId: project.id, input: request }, (job) =>
      importFile(db, project, request, job),
    );
  } finally {
    if (created) discardUnusedProject(db, project.id);
  }
}
