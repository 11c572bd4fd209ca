import { Command, Option } from "commander";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { dataOption, printable } from "./command-line/command.ts";
import { DEFAULT_PORT } from "./command-line/link-base.ts";
import { explainError } from "./explain-error.ts";
import { activityCommands } from "./features/activity/commands.ts";
import { exportCommands } from "./features/exports/commands.ts";
import { importCommands } from "./features/imports/commands.ts";
import { lifecycleCommands } from "./features/lifecycle/commands.ts";
import { peopleCommands } from "./features/people/commands.ts";
import { projectCommands } from "./features/projects/commands.ts";
import { qualityCommands } from "./features/quality/commands.ts";
import { runCommands } from "./features/runs/commands.ts";
import { scorerCommands } from "./features/scorers/commands.ts";
import { validate } from "./validate.ts";

const program = new Command("stepmark")
  .description("Step-level annotation for process reward models")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see how to use it.");

program
  .command("serve")
  .description("Serve the pages and the API")
  .addOption(
    new Option("--port <port>", "0 picks a free one").env("STEPMARK_PORT").default(String(DEFAULT_PORT)),
  )
  .addOption(
    new Option("--host <host>", "0.0.0.0 lets other machines in").env("STEPMARK_HOST").default("127.0.0.1"),
  )
  .addOption(dataOption())
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const port = validate(z.coerce.number().int().min(0).max(65_535), options.port, "--port");
    await (await import("./serve.ts")).serve({ ...options, port });
  });

const report = new Command("report").description("Report on a project").copyInheritedSettings(program);
const project = program.command("project").description("Create projects and change their settings");
projectCommands(project, report);
lifecycleCommands(project);
peopleCommands(program);
importCommands(program);
exportCommands(program);
qualityCommands(report);
activityCommands(report);
program.addCommand(report);
scorerCommands(program);
runCommands(program);

// `stepmark export | head` is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
});

try {
  await program.parseAsync();
} catch (error) {
  const message =
    explainError(error)?.message ??
    `Stepmark failed: ${(error as Error).message}\nSet STEPMARK_DEBUG=1 to see where.`;
  console.error(process.env.STEPMARK_DEBUG ? error : `Error: ${printable(message)}`);
  process.exitCode = 1;
}
