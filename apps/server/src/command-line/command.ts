import { closeDatabase, type Db, openDatabase } from "@stepmark/db";
import { type Command, Option } from "commander";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { liftStoredImages } from "../store/images/lift-stored-images.ts";

/** A command's result, for scripts and for people. */
export interface Output {
  json: unknown;
  text: string;
}

function dataOption(): Option {
  return new Option("--data <dir>", "the data folder").env("STEPMARK_DATA").default("./stepmark-data");
}

type Result = Output | null | Promise<Output | null>;

/** Gives a command `--data` and `--json`, and the printing of its result. */
export function defineFolderCommand<Options = unknown, Args extends unknown[] = []>(
  command: Command,
  action: (options: Options & { data: string; json?: true }, ...args: Args) => Result,
): void {
  command
    .addOption(dataOption())
    .option("--json", "print one JSON value")
    .action(async () => {
      const options = command.opts() as Options & { data: string; json?: true };
      const output = await action(options, ...(command.processedArgs as Args));
      if (output) console.log(options.json ? JSON.stringify(output.json) : printable(output.text));
    });
}

/** The same, with an open database. */
export function defineCommand<Options = unknown, Args extends unknown[] = []>(
  command: Command,
  action: (db: Db, options: Options & { json?: true }, ...args: Args) => Result,
): void {
  defineFolderCommand<Options, Args>(command, async (options, ...args) => {
    const db = openDatabase(options.data);
    try {
      await liftStoredImages(db);
      // The first call finishes what a killed process left. The second carries out what this command asked for.
      await applyAllChanges(db);
      const output = await action(db, options, ...args);
      await applyAllChanges(db);
      return output;
    } finally {
      closeDatabase(db);
    }
  });
}

/** Replaces control characters, so that text from a file cannot send escape codes to the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function warn(message: string): void {
  console.error(`Warning: ${printable(message)}`);
}
