import type { Command } from "commander";
import { portSchema } from "../app/serve-command.ts";
import { printable } from "../command-line/command.ts";
import { DEFAULT_PORT } from "../command-line/link-base.ts";
import { validate } from "../validate.ts";
import { copySamples } from "./samples.ts";

export function demoCommands(program: Command): void {
  program
    .command("samples <folder>")
    .description("Copy the sample files of the manual's walk-throughs into a new folder")
    .option("--json", "print one JSON value")
    .action((folder: string, { json }) => {
      copySamples(folder);
      console.log(json ? JSON.stringify({ folder }) : printable(`The samples are in ${folder}.`));
    });

  program
    .command("demo")
    .description("Serve made-up projects with simulated annotators, and print links that sign in to them")
    .option("--port <port>", "0 picks a free one", String(DEFAULT_PORT))
    .option("--host <host>", "0.0.0.0 lets other machines in", "127.0.0.1")
    // Never STEPMARK_DATA, which may name real data.
    .option("--data <dir>", "a new or empty folder to keep it in; by default it is thrown away")
    .option("--json", "print one JSON value")
    .action(async ({ port, host, data, json }) => {
      const { serveDemo } = await import("./serve-demo.ts");
      const output = await serveDemo({ port: validate(portSchema, port, "--port"), host, data });
      console.log(json ? JSON.stringify(output.json) : printable(output.text));
    });
}
