import {
  describeNecessityRule,
  describeTriage,
  formatCoefficient,
  formatNumber,
  formatPercent,
  formatStatistic,
  type JudgeReport,
  type NecessityReport,
  plural,
  type Statistic,
  TRIAGE_DEFAULTS,
  type TriageOptions,
  triageOptionsSchema,
} from "@stepmark/core";
import type { Command } from "commander";
import { defineCommand, defineRemoteCommand } from "../command-line/command.ts";
import { runJobHere } from "../command-line/run-job-here.ts";
import { runReport } from "../command-line/run-report.ts";
import { getProject } from "../store/projects.ts";
import { afresh } from "../store/reports/fresh-report.ts";
import { validate } from "../validate.ts";
import { judgesReport } from "./judging/judge-report.ts";
import { storeModelLabels } from "./judging/store-model-labels.ts";
import { triage } from "./judging/triage.ts";
import { necessityReport } from "./necessity-report.ts";

/** The commands that use what runs have stored. None calls a model. */
export function resultCommands(program: Command): void {
  const judge = program.command("judge").description("Use a judge's ratings");
  const report = program.commands.find((each) => each.name() === "report") as Command;
  const ofProject = (parent: Command, name: string, description: string): Command =>
    parent.command(name).description(description).requiredOption("--project <name>");

  defineCommand<TriageOptions & { project: string; scorer: string }>(
    ofProject(
      judge,
      "triage",
      "Queue the pool's solutions with a risky step, and a random sample of the rest",
    )
      .requiredOption("--scorer <name>")
      .option("--threshold <score>", "a step scored under this is risky", Number, TRIAGE_DEFAULTS.threshold)
      .option("--sample-share <share>", "of the rest", Number, TRIAGE_DEFAULTS.sampleShare)
      .option("--dry-run", "count them, and queue none"),
    async (db, { project: name, scorer, threshold, sampleShare, dryRun }) => {
      const options = validate(triageOptionsSchema, { threshold, sampleShare, dryRun }, "An option");
      const project = getProject(db, name);
      const spec = { kind: "run", projectId: project.id, input: { triage: scorer, options } } as const;
      const summary = await runJobHere(db, spec, (job) => triage(db, project, scorer, options, job));
      return { json: summary, text: describeTriage(summary) };
    },
  );

  defineCommand<{ project: string; scorer: string }>(
    ofProject(
      judge,
      "store-labels",
      "Store a judge's ratings as model labels, for `export --model-labels`",
    ).requiredOption("--scorer <name>"),
    async (db, { project: name, scorer }) => {
      const project = getProject(db, name);
      const spec = { kind: "run", projectId: project.id, input: { labels: scorer } } as const;
      const counts = await runJobHere(db, spec, (job) => storeModelLabels(db, project, scorer, job));
      const text = `Stored ${plural(counts.stored, "model label")}; ${formatNumber(counts.unchanged)} had not changed.`;
      return { json: counts, text };
    },
  );

  defineRemoteCommand<{ project: string }>(
    ofProject(report, "judges", "Compare each judge with people and with gold, and show what triage missed"),
    async (place, { project }) => {
      const judges = await runReport(place, project, afresh(judgesReport));
      return { json: judges, text: judges.map(judgeText).join("\n\n") || "No judge has been run." };
    },
  );

  defineRemoteCommand<{ project: string }>(
    ofProject(report, "necessity", "Say whether each generator's steps are needed for its answers"),
    async (place, { project }) => {
      const found = await runReport(place, project, afresh(necessityReport));
      return {
        json: found,
        text: found.generators.length > 0 ? necessityText(found) : "Nothing has been tested.",
      };
    },
  );
}

const share = (statistic: Statistic): string => formatStatistic(statistic, formatPercent, "solution");

function judgeText(judge: JudgeReport): string {
  return [
    `${judge.scorer} has rated ${plural(judge.solutions, "solution")}.`,
    `Same first error as people: ${share(judge.firstError)}`,
    `Alpha with people, negative against the rest: ${formatStatistic(judge.alpha, formatCoefficient, "step")}`,
    `Correlation with people: ${formatStatistic(judge.correlation, formatCoefficient, "step")}`,
    `Agrees with gold: ${share(judge.gold)}`,
    ...judge.triages.flatMap((each) => [
      `Triage at ${each.threshold}: ${formatNumber(each.risky)} risky, and ${formatNumber(each.sampled)} sampled of ${formatNumber(each.passed)} passed.`,
      `  Errors among the risky: ${share(each.hitRate)}`,
      `  Miss rate, the errors among the passed: ${share(each.missRate)}`,
    ]),
  ].join("\n  ");
}

function necessityText({ generators, threshold }: NecessityReport): string {
  const blocks = generators.map((each) =>
    [
      `${each.generator ?? "Unnamed generator"}, asked of ${each.model}: ${each.verdict}${each.settled ? "" : " (tentative)"}`,
      `Steps needed: ${share(each.stepsNeeded)}`,
      `Accuracy gained from the steps: ${share(each.accuracyGain)}`,
      `Answer changes when shuffled: ${share(each.changedWhenShuffled)}`,
      `Steps that are enough alone: ${share(each.stepsSufficient)}`,
      `Answer changes with no steps: ${share(each.changedWithNone)}`,
      `Gives the stated answer with all steps: ${share(each.reproduced)}`,
    ].join("\n  "),
  );
  return [...blocks, describeNecessityRule(threshold)].join("\n\n");
}
