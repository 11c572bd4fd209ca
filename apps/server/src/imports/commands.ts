import { createReadStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { addAbortSignal } from "node:stream";
import {
  BLANK_MEANINGS,
  describeImport,
  IMPORT_TARGETS,
  type ImportOptions,
  type ImportSummary,
  importOptionsSchema,
  LABEL_MAKERS,
  MAPPED_FIELDS,
  nameSchema,
  plural,
  SPLIT_MODES,
  UserError,
  ZERO_MEANINGS,
} from "@stepmark/core";
import { READ_FORMATS } from "@stepmark/formats";
import { type Command, Option } from "commander";
import { defineRemoteCommand, type Place, warn } from "../command-line/command.ts";
import { runJobHere } from "../command-line/run-job-here.ts";
import { COMMAND_LINE } from "../store/audit-log.ts";
import { discardUnusedProject, ensureProject } from "../store/create-project.ts";
import { validate } from "../validate.ts";
import { type ImportRequest, importFile } from "./import-file.ts";
import { importOnServer } from "./import-on-server.ts";
import { withInput } from "./input-files.ts";
import { pastImportCommands } from "./past-import-commands.ts";
import { removeUpload, saveUpload, uploadPath } from "./uploads.ts";

export function importCommands(program: Command): void {
  defineRemoteCommand<ImportOptions & { project: string; field?: string[] }, [string[]]>(
    program
      .command("import <file...>")
      .description(
        "Import solutions from files, folders or zip archives as one import, or from standard input for -",
      )
      .requiredOption("--project <name>", "the project, which is created if it is missing")
      .addOption(
        new Option("--as <target>", "what the solutions become").choices(IMPORT_TARGETS).default("tasks"),
      )
      .option("--without-labels", "leave the file's labels out, and queue the solutions afresh")
      .addOption(
        new Option("--format <format>", "detected if left out").choices(READ_FORMATS.map(({ name }) => name)),
      )
      .option("--encoding <name>", "the text's encoding, such as gbk or shift_jis (default: UTF-8)")
      .option(
        "--field <part=path>",
        `the column, or keys joined by dots, that holds a part (${MAPPED_FIELDS.join(", ")}), or none; may be repeated`,
        (pair: string, earlier: string[] = []) => [...earlier, pair],
      )
      .addOption(
        new Option(
          "--count-from <number>",
          "whether a mapped first error counts from 0 (the default) or 1",
        ).argParser((text) => (text.trim() === "" ? text : Number(text))),
      )
      .addOption(
        new Option("--zero-means <meaning>", "what 0 is in a list of ratings").choices(ZERO_MEANINGS),
      )
      .addOption(
        new Option("--blank-means <meaning>", "what an empty first error is").choices(BLANK_MEANINGS),
      )
      .addOption(new Option("--labels-by <maker>", "who made the file's labels").choices(LABEL_MAKERS))
      .addOption(
        new Option("--split <mode>", "how one text, or each assistant's message, is cut into steps").choices(
          SPLIT_MODES,
        ),
      )
      .option("--scorer <name>", "take the file's score fields as this scorer's")
      .option(
        "--correct-answers",
        "where the file gives a stored problem another expected answer, take it and regrade",
      )
      .option("--skip-invalid", "import the valid records even if some are not")
      .option("--dry-run", "say what would happen, and store nothing"),
    async (place, given, files) => {
      const name = validate(nameSchema, given.project, "The project's name");
      const flags = Object.entries(given).filter(([key]) => key in importOptionsSchema.shape);
      const options = validate(
        importOptionsSchema,
        { ...Object.fromEntries(flags), fields: given.field && parseFields(given.field) },
        "An option",
      );
      const spool = place.db ?? { folder: mkdtempSync(join(tmpdir(), "stepmark-")) };
      const spooled: string[] = [];
      try {
        const paths: string[] = [];
        for (const file of files) {
          // A pipe can be read only once, and a file is read twice.
          const pipe =
            file === "-"
              ? process.stdin
              : statSync(file).isFile() || statSync(file).isDirectory()
                ? null
                : createReadStream(file);
          const upload =
            pipe &&
            (await saveUpload(spool, place.server ? addAbortSignal(place.server.interrupted, pipe) : pipe))
              .upload;
          if (upload) spooled.push(upload);
          paths.push(upload ? uploadPath(spool, upload) : file);
        }
        const request = { ...describeFiles(files, paths), options };
        const summary = await importInto(place, name, request);
        const { headline, lines, warnings } = describeImport(
          summary,
          "import the file again with --without-labels",
        );
        for (const warning of warnings) warn(warning);
        return { json: summary, text: [headline, ...lines, ...describeReading(summary)].join("\n") };
      } finally {
        for (const upload of spooled) removeUpload(spool, upload);
        if (place.server) rmSync(spool.folder, { recursive: true });
      }
    },
  );
  pastImportCommands(program.command("imports").description("List a project's imports, or undo one"));
}

/** Several files are named by their paths from the folder that they share. */
function describeFiles(given: string[], paths: string[]): Omit<ImportRequest, "options"> {
  const [first = "", ...others] = given.map((file) => resolve(file));
  const fileName = given[0] === "-" ? "standard input" : basename(first);
  if (paths[0] && others.length === 0) return { path: paths[0], fileName, imageFolder: dirname(paths[0]) };
  let top = dirname(first);
  while (top !== dirname(top) && others.some((file) => relative(top, file).split(sep)[0] === ".."))
    top = dirname(top);
  const names = [first, ...others].map((file) => relative(top, file).replaceAll(sep, "/"));
  return {
    path: paths.map((path, index) => ({ path, name: names[index] ?? path })),
    fileName: `${fileName} and ${plural(others.length, "other")}`,
  };
}

function parseFields(pairs: string[]): ImportOptions["fields"] {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, part, column] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      if (MAPPED_FIELDS.some((known) => known === part)) return [part, column || null];
      throw new UserError(
        "invalid",
        `--field takes PART=COLUMN, not "${pair}". The parts are ${MAPPED_FIELDS.join(", ")}.`,
      );
    }),
  );
}

/** The mapping that was used, spelled as the flags that would change it. */
function describeReading({ container, fields, split }: ImportSummary): string[] {
  if (!fields) return [];
  const flags = Object.entries(fields).map(([part, column]) => `--field ${part}=${JSON.stringify(column)}`);
  return [
    `Read as ${container.replace(/^One /, "one ")}, with ${[...flags, ...(split ? [`--split ${split}`] : [])].join(" ")}.`,
  ];
}

async function importInto(
  { db, server }: Place,
  name: string,
  request: ImportRequest,
): Promise<ImportSummary> {
  const { protocol } = await withInput(request, ({ open }) => open(request.options));
  if (server) return importOnServer(server, name, protocol, request);
  const { project, created } = ensureProject(db, COMMAND_LINE, name, protocol);
  try {
    return await runJobHere(db, { kind: "import", projectId: project.id, input: request }, (job) =>
      importFile(db, project, request, job),
    );
  } finally {
    if (created) discardUnusedProject(db, project.id);
  }
}
