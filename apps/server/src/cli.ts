import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { peopleCommands } from "./accounts/people/commands.ts";
import { signOnCommands } from "./accounts/sign-on/commands.ts";
import { serveCommand } from "./app/serve-command.ts";
import { printable } from "./command-line/command.ts";
import { demoCommands } from "./demo/commands.ts";
import { explainError } from "./explain-error.ts";
import { exportCommands } from "./exports/commands.ts";
import { importCommands } from "./imports/commands.ts";
import { operationsCommands } from "./operations/commands.ts";
import { webhookCommands } from "./operations/webhooks/commands.ts";
import { projectCommands } from "./projects/commands.ts";
import { joinLinkCommand } from "./projects/crowds/commands.ts";
import { lifecycleCommands } from "./projects/lifecycle/commands.ts";
import { leastSureCommand, qualityCommands } from "./quality/commands.ts";
import { runCommands } from "./runs/commands.ts";
import { scorerCommands } from "./scorers/commands.ts";
import { activityCommands } from "./solutions/activity/commands.ts";

const program = new Command("stepmark")
  .description("Step-level annotation for process reward models")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see how to use it.");

serveCommand(program);
demoCommands(program);
const report = new Command("report").description("Report on a project").copyInheritedSettings(program);
const project = program.command("project").description("Create projects and change their settings");
projectCommands(project, report);
lifecycleCommands(project);
leastSureCommand(project);
joinLinkCommand(project);
peopleCommands(program);
importCommands(program);
exportCommands(program);
qualityCommands(report);
activityCommands(report);
program.addCommand(report);
scorerCommands(program);
runCommands(program);
webhookCommands(program);
signOnCommands(program);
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
