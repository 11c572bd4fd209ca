import {
  describeExport,
  EXPORT_FORMATS,
  type ExportFile,
  type ExportOptions,
  exportOptionsSchema,
  UserError,
} from "@stepmark/core";
import { type Command, InvalidArgumentError, Option } from "commander";
import { defineRemoteCommand, warn } from "../command-line/command.ts";
import { linkBase } from "../command-line/link-base.ts";
import { validate } from "../validate.ts";
import { exportsInFolder, exportsOnServer } from "./project-exports.ts";
import { cardName } from "./store-export-file.ts";
import { assertFolderIsFree, writeDatasetFolder } from "./write-dataset-folder.ts";
import { assertFolderExists, type Sink, writeOutput } from "./write-output.ts";

/** The flags that are not an export's own options. */
interface Flags {
  project: string;
  data: string;
  server?: string;
  out?: string;
  dataset?: string;
  kept?: string;
  card?: string;
}

function number(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text)))
    throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

function numbers(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...text.split(",").map(number)];
}

function exportCommand(program: Command): Command {
  return program
    .command("export")
    .description("Write a project's labels to standard output or a file")
    .requiredOption("--project <name>", "the project")
    .addOption(new Option("--format <format>", "the file format").choices(EXPORT_FORMATS).default("prm800k"))
    .option("--training", "one consensus record for each finished solution")
    .option("--counted", "leave out held, discarded and replaced annotations")
    .option("--force", "make a training export although agreement is too low")
    .option("--out <file>", "the file to write, which is Parquet if its name ends in .parquet")
    .addOption(
      new Option("--dataset <dir>", "write a folder of Parquet files and a card, for load_dataset").conflicts(
        "out",
      ),
    )
    .option("--card <file>", "also write a dataset card, in Markdown")
    .option("--keep-as <name>", "also keep the export in the data folder, under this name")
    .option("--kept <name>", "write a kept export again, unchanged")
    .option("--model-labels", "include automatic labels, marked as a model's")
    .addOption(
      new Option("--neutral <reading>", "trl: how a neutral step is labelled")
        .choices(["positive", "negative"])
        .default("positive"),
    )
    .option("--alternatives", "trl: add a row for each rated alternative and written step")
    .option("--generation <numbers>", "only these generations, such as 1,2", numbers)
    .option(
      "--annotator <name>",
      "only this person's or labeler's work; may be repeated",
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .option("--from <day>", "only work from this day on, in UTC, such as 2025-03-01")
    .option("--to <day>", "only work up to and including this day")
    .option("--guidelines-version <numbers>", "only work under these versions of the guidelines", numbers)
    .option(
      "--min-confidence <p>",
      "with --training, under weighted consensus: only verdicts at least this sure",
      number,
    )
    .addOption(new Option("--side <side>", "one side of a split by problem").choices(["train", "test"]))
    .option(
      "--test-share <share>",
      "with --side, or to split a --dataset: the test side's share of problems (default: 0.1)",
      number,
    )
    .option("--seed <number>", "with --side or --dataset: the seed of the split (default: 0)", number);
}

/** A kept export is never converted. */
function assertKeptAs({ name, fileName }: ExportFile, { dataset, parquet }: ExportOptions): void {
  if ((!dataset || fileName.endsWith(".zip")) && (!parquet || fileName.endsWith(".parquet"))) return;
  throw new UserError(
    "invalid",
    `"${name}" was kept as ${fileName}, so it cannot be written as ${dataset ? "a dataset" : "Parquet"}. Make a new export.`,
  );
}

export function exportCommands(program: Command): void {
  defineRemoteCommand<Flags>(exportCommand(program), async ({ db, server }, flags) => {
    const { project: name, data: _, server: __, out, dataset, kept, card, json, ...given } = flags;
    const exports = server ? exportsOnServer(server, name) : exportsInFolder(db, name);
    const describesSplit = "testShare" in given || "seed" in given;
    const implied = {
      card: card !== undefined,
      parquet: /\.parquet$/i.test(out ?? ""),
      dataset: dataset !== undefined,
      split: dataset !== undefined && describesSplit && !("side" in given),
    };
    const options = validate(exportOptionsSchema, { ...given, ...implied }, "An option");
    const toFile = options.dataset || (out !== undefined && out !== "-");
    const write: Sink = (chunks) =>
      dataset === undefined ? writeOutput(chunks, out) : writeDatasetFolder(chunks, dataset);
    if (json && !toFile && !options.keepAs)
      throw new UserError(
        "invalid",
        "--json prints the summary on standard output, so the records need --out FILE or --keep-as NAME.",
      );
    if (describesSplit && !options.side && !options.split)
      throw new UserError(
        "invalid",
        "--test-share and --seed describe a split. Add --side train or --side test, or --dataset DIR for both.",
      );
    for (const path of [out, card]) if (path) assertFolderExists(path);
    if (dataset !== undefined) assertFolderIsFree(dataset);
    if (kept) {
      const file = await exports.find(kept);
      assertKeptAs(file, options);
      if (card) await writeOutput(exports.read(await exports.find(cardName(kept))), card);
      await write(exports.read(file));
      return toFile ? { json: file, text: file.description } : null;
    }

    const summary = await exports.make(options, write).catch((error) => {
      if (error instanceof UserError && error.code === "low-agreement")
        error.message += `\nQuality: ${new URL(`projects/${encodeURIComponent(name)}/quality`, server ? server.url : linkBase(db))}`;
      throw error;
    });
    if (summary.file && (toFile || !json)) await write(exports.read(await exports.find(summary.file)));
    if (summary.card) await writeOutput([summary.card], card);
    for (const warning of summary.warnings) warn(warning);
    const text = Object.values(describeExport(summary)).filter(Boolean).join("\n");
    // A server keeps every export for a day, which is no news to the command's user.
    if (json) return { json: options.keepAs ? summary : { ...summary, file: null, cardFile: null }, text };
    console.error(text);
    return null;
  });
}
