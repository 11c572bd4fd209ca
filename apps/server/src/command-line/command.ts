import { closeDatabase, type Db, openDatabase } from "@stepmark/db";
import { type Command, Option } from "commander";
import { applyAllChanges } from "../features/queue/apply-changes.ts";

/** A command's result, for scripts and for people. */
export interface Output {
  json: unknown;
  text: string;
}

export function dataOption(): Option {
  return new Option("--data <dir>", "the data folder").env("STEPMARK_DATA").default("./stepmark-data");
}

/** Gives a command `--data` and `--json`, an open database, and the printing of its result. */
export function defineCommand<Options = unknown, Args extends unknown[] = []>(
  command: Command,
  action: (
    db: Db,
    options: Options & { json?: true },
    ...args: Args
  ) => Output | null | Promise<Output | null>,
): void {
  command
    .addOption(dataOption())
    .option("--json", "print one JSON value")
    .action(async () => {
      const options = command.opts() as Options & { data: string; json?: true };
      const db = openDatabase(options.data);
      try {
        // Before, for what a killed process left, and after, for what this command asked for.
        await applyAllChanges(db);
        const output = await action(db, options, ...(command.processedArgs as Args));
        await applyAllChanges(db);
        if (output) console.log(options.json ? JSON.stringify(output.json) : printable(output.text));
      } finally {
        closeDatabase(db);
      }
    });
}

/** Text from a file must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function warn(message: string): void {
  console.error(`Warning: ${printable(message)}`);
}
