import { basename, dirname } from "node:path";
import {
  describeHeldOut,
  describeSelection,
  formatNumber,
  formatPercent,
  formatScore,
  formatStatistic,
  heldOutShareSchema,
  type LoopSummary,
  plural,
  SELECTION_METHODS,
  type SelectionResult,
  selectionOptionsSchema,
  UserError,
} from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { type Command, Option } from "commander";
import { defineCommand, defineRemoteCommand } from "../command-line/command.ts";
import { runJobHere } from "../command-line/run-job-here.ts";
import { runReport } from "../command-line/run-report.ts";
import { textTable } from "../command-line/text-table.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import { getProject, type Project } from "../store/projects.ts";
import { afresh } from "../store/reports/fresh-report.ts";
import { validate } from "../validate.ts";
import { deleteScorer } from "./delete-scorer.ts";
import { evalCommands } from "./eval-commands.ts";
import { holdOut } from "./hold-out.ts";
import {
  inProject,
  metadataOption,
  neutralOption,
  numberOption,
  reduceOption,
  thresholdOption,
} from "./options.ts";
import { selectGeneration } from "./select-generation.ts";
import { loopReport } from "./summarise-loop.ts";

function runOn<Input, Result>(
  db: Db,
  name: string,
  work: (db: Db, project: Project, input: Input, job: JobContext) => Promise<Result>,
  input: Input,
): Promise<Result> {
  const project = getProject(db, name);
  return runJobHere(db, { kind: "selection", projectId: project.id, input }, (job) =>
    work(db, project, input, job),
  );
}

function previewTable({ preview }: SelectionResult): string {
  const rows = preview.map(({ id, score, isCorrect, problem }) => [
    String(id),
    formatScore(score),
    isCorrect === null ? "not graded" : isCorrect ? "right" : "wrong",
    problem.replace(/\s+/g, " ").slice(0, 70),
  ]);
  return textTable([["Solution", "Score", "Answer", "Problem"], ...rows]);
}

function describeLoop({ coverage, generations, pool, heldOut }: LoopSummary): string {
  const scorers = coverage.map((each) => [
    each.scorer,
    ...[each.samples, each.solutions, each.pool].map(formatNumber),
    each.gives.join(", "),
  ]);
  const batches = generations.map((each) => [
    String(each.number),
    each.method,
    each.scorer ?? "-",
    ...[each.solutions, each.labelled, each.withError].map(formatNumber),
    each.missedShare.value === null ? "-" : formatStatistic(each.missedShare, formatPercent, "solution"),
  ]);
  const headings = [
    "Generation",
    "Method",
    "Scorer",
    "Solutions",
    "Labelled",
    "With an error",
    "Scorer missed it",
  ];
  return [
    scorers.length > 0
      ? textTable([["Scorer", "Samples", "Solutions", "In the pool", "Gives"], ...scorers])
      : "There are no scorers. Import a file of scores with --scorer NAME.",
    `${plural(pool, "solution")} in the pool to select from, and ${plural(heldOut.problems, "held-out problem")}.`,
    ...(batches.length > 0 ? [textTable([headings, ...batches])] : []),
  ].join("\n\n");
}

export function scorerCommands(program: Command): void {
  defineRemoteCommand<{ project: string }>(
    inProject(program, "select", "Queue solutions from the pool as the next generation")
      .option("--scorer <name>", "the scorer, which uniform and held-out do not need")
      .addOption(numberOption("--count <k>", "how many").makeOptionMandatory())
      .option("--per-problem", "take that many of each problem")
      .addOption(numberOption("--wrong-share <share>", "the share kept for wrong answers (default: 0.8)"))
      .addOption(
        new Option("--method <method>", "how to choose").choices(SELECTION_METHODS).default("convincing"),
      )
      .addOption(metadataOption())
      .addOption(reduceOption())
      .addOption(neutralOption())
      .addOption(thresholdOption())
      .addOption(numberOption("--seed <n>", "for a uniform sample (default: 0)"))
      .option("--dry-run", "show what would be queued, and queue nothing"),
    async ({ db, server }, given) => {
      const options = validate(selectionOptionsSchema.strip(), given, "An option");
      const result: SelectionResult = server
        ? await server.runJob("POST /projects/{name}/selections", { name: given.project }, options)
        : await runOn(db, given.project, selectGeneration, options);
      const { headline, detail } = describeSelection(result, options.method);
      const preview = result.dryRun && result.solutions > 0 ? `\n\n${previewTable(result)}` : "";
      return { json: result, text: `${headline}\n${detail}${preview}` };
    },
  );

  defineCommand<{ project: string; share?: number }, [string | undefined]>(
    inProject(program, "hold-out [file]", "Set aside for good the problems of a file, or a share of all")
      .addOption(numberOption("--share <share>", "from 0 to 1"))
      .addOption(numberOption("--seed <n>", "for the share (default: 0)")),
    async (db, options, path) => {
      if ((path === undefined) === (options.share === undefined))
        throw new UserError("invalid", "Give either a file of problems or --share.");
      const request =
        path === undefined
          ? validate(heldOutShareSchema, options, "An option")
          : { path, fileName: basename(path), imageFolder: dirname(path) };
      const result = await runOn(db, options.project, holdOut, request);
      return { json: result, text: describeHeldOut(result) };
    },
  );

  const scorer = program.command("scorer").description("List and delete scorers");
  defineCommand<{ project: string }>(
    inProject(scorer, "list", "Each scorer's coverage, and what came of each generation"),
    async (db, options) => {
      const summary = await runReport({ db }, options.project, afresh(loopReport));
      return { json: summary, text: describeLoop(summary) };
    },
  );
  defineCommand<{ project: string }, [string]>(
    inProject(scorer, "delete <name>", "Delete a scorer and its scores"),
    async (db, options, name) => {
      const result = await runOn(db, options.project, deleteScorer, name);
      return { json: result, text: `Deleted ${name} and ${plural(result.scores, "score")}.` };
    },
  );

  evalCommands(program.command("eval").description("Evaluate a scorer"));
}
