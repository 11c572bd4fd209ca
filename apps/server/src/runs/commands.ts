import {
  describeRunFailures,
  describeRunPlan,
  describeRunResults,
  formatNumber,
  type ModelRun,
  plural,
  RUN_DEFAULTS,
  RUN_KINDS,
  RUN_SCOPES,
  type RunOptions,
  runOptionsSchema,
  SPLIT_MODES,
} from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { Argument, type Command, Option } from "commander";
import { defineCommand, type Output, printable, warn } from "../command-line/command.ts";
import { runJobHere } from "../command-line/run-job-here.ts";
import { explainError } from "../explain-error.ts";
import { getProject, type Project } from "../store/projects.ts";
import { validate } from "../validate.ts";
import { executeRun } from "./execute-run.ts";
import { modelCommands } from "./model-commands.ts";
import { contextOf, planRun } from "./plan-run.ts";
import { resultCommands } from "./result-commands.ts";
import { createRun, describeRun } from "./runs.ts";

export function runCommands(program: Command): void {
  modelCommands(program);
  defineCommand<Omit<RunOptions, "kind"> & { project: string; dryRun?: true; data: string }, [string]>(
    program
      .command("run")
      .description("Call a model. The same command again makes only the calls that are still missing")
      .addArgument(new Argument("<kind>").choices(RUN_KINDS))
      .requiredOption("--project <name>")
      .requiredOption("--model <name>", "as named in `stepmark model add`")
      .option("--samples <n>", "solutions per problem, or rollouts per step", Number, RUN_DEFAULTS.samples)
      .option("--limit <n>", "only the first so many problems or solutions", Number)
      .addOption(
        new Option("--only <solutions>", "which solutions").choices(RUN_SCOPES).default(RUN_DEFAULTS.only),
      )
      .option("--scorer <name>", "where the scores go (default: MODEL, MODEL-judge or MODEL-rollouts)")
      .option(
        "--max-calls <n>",
        "stop after so many requests, retries included",
        Number,
        RUN_DEFAULTS.maxCalls,
      )
      .option("--concurrency <n>", "requests at once", Number, RUN_DEFAULTS.concurrency)
      .option("--timeout <seconds>", "for each request", Number, RUN_DEFAULTS.timeout)
      .option("--max-tokens <n>", "for each reply", Number, RUN_DEFAULTS.maxTokens)
      .option("--temperature <t>", "(default: 1 for generate and rollouts, otherwise 0)", Number)
      .addOption(
        new Option("--split <mode>", "generate: how replies are cut into steps").choices(SPLIT_MODES),
      )
      .addOption(
        new Option(
          "--estimate <kind>",
          "rollouts: the share that succeed (soft, the default), or 1 if any does",
        ).choices(["soft", "hard"]),
      )
      .addOption(
        new Option(
          "--prefix <way>",
          "rollouts: how the steps are given (default: continue, where the server can)",
        ).choices(["continue", "prompt"]),
      )
      .option("--shuffle", "necessity: also ask with the steps shuffled")
      .option("--sufficiency", "necessity: also ask with each step alone")
      .option("--dry-run", "count the calls, and make none"),
    async (db, { project: name, dryRun, data: _data, json: _json, ...given }, kind) => {
      const options = validate(runOptionsSchema, { ...given, kind }, "An option");
      const project = getProject(db, name);
      if (!dryRun) return conclude(await runToEnd(db, project, options));
      const plan = await runJobHere(
        db,
        { kind: "run", projectId: project.id, input: { plan: options } },
        (job) => planRun(contextOf(db, project, options), job),
      );
      return { json: plan, text: describeRunPlan(options, plan) };
    },
  );
  resultCommands(program);
}

async function runToEnd(db: Db, project: Project, options: RunOptions): Promise<ModelRun> {
  let id = 0;
  try {
    await runJobHere(db, { kind: "run", projectId: project.id, input: options }, (job) => {
      id = createRun(db, project.id, job.actor, options, job.id).id;
      return executeRun(db, project, id, job, (plan) => console.error(describeRunPlan(options, plan)));
    });
  } catch (error) {
    // A run that began has spent something, which is reported along with why it stopped.
    if (id === 0 || !explainError(error)) throw error;
  }
  return describeRun(db, id);
}

/** Anything short of a whole run with no failure exits non-zero. */
function conclude(run: ModelRun): Output {
  const { job: _, ...json } = run;
  for (const note of run.notes ?? []) warn(note);
  const faults = [
    ...(run.error ? [run.error] : []),
    ...(run.state === "cancelled" ? ["The run was cancelled."] : []),
    ...(run.state === "capped" ? [`The run stopped at --max-calls ${run.options.maxCalls}.`] : []),
    ...(run.failed > 0 ? [`${plural(run.failed, "call")} failed:`] : []),
    ...describeRunFailures(run).map((line) => `  ${line}`),
  ];
  if (faults.length > 0) {
    process.exitCode = 1;
    const remedy = "Usable replies are kept: the same command again makes only the missing calls.";
    console.error(`Error: ${printable([...faults, remedy].join("\n"))}`);
  }
  const tokens = `${formatNumber(run.promptTokens)} prompt and ${formatNumber(run.completionTokens)} completion tokens`;
  return { json, text: `${describeRunResults(run)}. It took ${plural(run.calls, "call")}, with ${tokens}.` };
}
