import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { printable } from "./command-line/command.ts";
import { serveCommand } from "./command-line/serve-command.ts";
import { explainError } from "./explain-error.ts";
import { activityCommands } from "./features/activity/commands.ts";
import { demoCommand } from "./features/demo/commands.ts";
import { exportCommands } from "./features/exports/commands.ts";
import { importCommands } from "./features/imports/commands.ts";
import { lifecycleCommands } from "./features/lifecycle/commands.ts";
import { operationsCommands } from "./features/operations/commands.ts";
import { peopleCommands } from "./features/people/commands.ts";
import { projectCommands } from "./features/projects/commands.ts";
import { qualityCommands } from "./features/quality/commands.ts";
import { runCommands } from "./features/runs/commands.ts";
import { scorerCommands } from "./features/scorers/commands.ts";

const program = new Command("stepmark")
  .description("Step-level annotation for process reward models")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see how to use it.");

serveCommand(program);
demoCommand(program);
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
operationsCommands(program);

// `stepmark export | head` is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  fail(error);
});
// A log on a full disk must not stop the server.
process.stderr.on("error", () => {});

void program.parseAsync().catch(fail);

function fail(error: unknown): void {
  if (process.exitCode) return;
  const message =
    explainError(error)?.message ??
    `Stepmark failed: ${(error as Error).message}\nSet STEPMARK_DEBUG=1 to see where.`;
  console.error(process.env.STEPMARK_DEBUG ? error : `Error: ${printable(message)}`);
  process.exitCode = 1;
}
