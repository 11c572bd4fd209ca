import { closeDatabase, type Db, openDatabase } from "@stepmark/db";
import { type Command, Option } from "commander";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { liftStoredImages } from "../store/images/lift-stored-images.ts";
import type { RemoteServer } from "./remote/remote-server.ts";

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
  defineFolderCommand<Options, Args>(command, (options, ...args) => {
    if (process.env.STEPMARK_SERVER && command.getOptionValueSource("data") === "default")
      warn(`This command does not use STEPMARK_SERVER. It works on the folder ${options.data}.`);
    return withDatabase(options.data, (db) => action(db, options, ...args));
  });
}

/** Where a command's data is: in a folder that it has opened, or on a server. */
export type Place = { db: Db; server?: undefined } | { db?: undefined; server: RemoteServer };

/** The same, for a command that also takes `--server`. */
export function defineRemoteCommand<Options = unknown, Args extends unknown[] = []>(
  command: Command,
  action: (place: Place, options: Options & { json?: true }, ...args: Args) => Result,
): void {
  const description = "work on this running server, with the token in STEPMARK_TOKEN";
  command.addOption(new Option("--server <url>", description).env("STEPMARK_SERVER"));
  defineFolderCommand<Options & { server?: string }, Args>(command, async (options, ...args) => {
    const isFlag = (name: string): boolean => command.getOptionValueSource(name) === "cli";
    if (!isFlag("server") && (isFlag("data") || !options.server))
      return withDatabase(options.data, (db) => action({ db }, options, ...args));
    const { withServer } = await import("./remote/connect.ts");
    return withServer(options.server ?? "", warn, async (server) => action({ server }, options, ...args));
  });
}

async function withDatabase(folder: string, use: (db: Db) => Result): Promise<Output | null> {
  const db = openDatabase(folder);
  try {
    await liftStoredImages(db);
    // The first call finishes what a killed process left. The second carries out what this command asked for.
    await applyAllChanges(db);
    const output = await use(db);
    await applyAllChanges(db);
    return output;
  } finally {
    closeDatabase(db);
  }
}

/** Replaces control characters, so that text from a file cannot send escape codes to the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function warn(message: string): void {
  console.error(`Warning: ${printable(message)}`);
}
