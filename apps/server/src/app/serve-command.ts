import { resolve } from "node:path";
import { DAY_MS } from "@stepmark/core";
import { type Command, Option } from "commander";
import { z } from "zod";
import { defineFolderCommand } from "../command-line/command.ts";
import { DEFAULT_PORT } from "../command-line/link-base.ts";
import { validate } from "../validate.ts";

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS };

export const portSchema = z.coerce.number().int().min(0).max(65_535);
const intervalSchema = z
  .string()
  .regex(/^[1-9]\d{0,5}[smhd]$/, "It must be a whole number and a unit, such as 30m, 6h or 1d")
  .transform((text) => Number.parseInt(text, 10) * (UNIT_MS[text.slice(-1)] ?? 0));

interface Flags {
  port: string;
  host: string;
  logLevel: string;
  backupEvery?: string;
  backupKeep: string;
  backupDir?: string;
}

export function serveCommand(program: Command): void {
  const command = program.command("serve").description("Serve the pages and the API");
  for (const option of [
    new Option("--port <port>", "0 picks a free one").default(String(DEFAULT_PORT)),
    new Option("--host <host>", "0.0.0.0 lets other machines in").default("127.0.0.1"),
    new Option("--log-level <level>", "debug adds a line for each request")
      .choices(["silent", "error", "warn", "info", "debug"])
      .default("info"),
    new Option("--backup-every <interval>", "take a backup this often, such as 6h or 1d"),
    new Option("--backup-keep <count>", "how many scheduled backups to keep").default("7"),
    new Option("--backup-dir <dir>", "where to keep them, if not in the data folder's backups/"),
  ])
    command.addOption(option.env(`STEPMARK_${option.name().toUpperCase().replaceAll("-", "_")}`));

  defineFolderCommand<Flags>(command, async ({ data, host, logLevel, backupEvery, ...flags }) => {
    const port = validate(portSchema, flags.port, "--port");
    const backups = backupEvery
      ? {
          everyMs: validate(intervalSchema, backupEvery, "--backup-every"),
          keep: validate(z.coerce.number().int().min(1), flags.backupKeep, "--backup-keep"),
          folder: flags.backupDir ? resolve(flags.backupDir) : resolve(data, "backups"),
        }
      : null;
    // An empty host would mean every address of the machine.
    const chosenHost = validate(z.string().trim().min(1, "It must not be empty"), host, "--host");
    return (await import("./serve.ts")).serve({ data, port, host: chosenHost, logLevel, backups });
  });
}
