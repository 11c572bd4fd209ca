import type { Command } from "commander";
import { portSchema } from "../app/serve-command.ts";
import { printable } from "../command-line/command.ts";
import { DEFAULT_PORT } from "../command-line/link-base.ts";
import { validate } from "../validate.ts";

export function demoCommand(program: Command): void {
  program
    .command("demo")
    .description("Serve a made-up project with simulated annotators, and print links that sign in to it")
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
