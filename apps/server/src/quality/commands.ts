import {
  describeUncounted,
  formatCoefficient,
  formatDuration,
  formatNumber,
  formatPercent,
  formatStatistic,
  leastSureSchema,
  linkAndTagMeasures,
  plural,
  type QualityReport,
  type ReasoningReport,
} from "@stepmark/core";
import type { Command } from "commander";
import { defineCommand, defineRemoteCommand, warn } from "../command-line/command.ts";
import { runReport } from "../command-line/run-report.ts";
import { textTable } from "../command-line/text-table.ts";
import { COMMAND_LINE } from "../store/audit-log.ts";
import { getProject } from "../store/projects.ts";
import { afresh } from "../store/reports/fresh-report.ts";
import { validate } from "../validate.ts";
import { freshQuality } from "./fresh-quality.ts";
import { reasoningReport } from "./reasoning-report.ts";
import { refitWeights } from "./weights/refit-weights.ts";
import { reviewLeastSure } from "./weights/review-least-sure.ts";

function describe({ agreement, errorRate, exportErrorRate, weights, annotators }: QualityReport): string {
  const figures = [
    ["Wrong in the training export", formatStatistic(exportErrorRate, formatPercent, "spot check")],
    ["Same first error", formatStatistic(agreement.firstError, formatPercent, "solution")],
    ["Alpha, negative against the rest", formatStatistic(agreement.alphaNegative, formatCoefficient, "step")],
    ["Alpha, nominal", formatStatistic(agreement.alphaNominal, formatCoefficient, "step")],
    ["Alpha, ordinal", formatStatistic(agreement.alphaOrdinal, formatCoefficient, "step")],
    ["Gwet's AC1", formatStatistic(agreement.ac1, formatCoefficient, "step")],
    ...agreement.rubric.map(({ dimension, alpha }) => [
      `Alpha, ${dimension}`,
      formatStatistic(alpha, formatCoefficient, "step"),
    ]),
    ...(agreement.outcome
      ? [["Alpha, outcome", formatStatistic(agreement.outcome, formatCoefficient, "solution")]]
      : []),
    ...linkAndTagMeasures(agreement).map(({ name, statistic }) => [
      name,
      formatStatistic(statistic, formatCoefficient, "step"),
    ]),
    ["Spot checks that differed", formatStatistic(errorRate, formatPercent, "spot check")],
  ];
  const anyBulk = annotators.some((each) => each.bulk);
  const people = annotators.map((each) => [
    each.name,
    each.status,
    ...[each.screening, each.gold].map(({ agreed, answered }) =>
      answered > 0 ? `${agreed} / ${answered}` : "-",
    ),
    each.withPeers.value === null ? "-" : formatPercent(each.withPeers.value),
    formatNumber(each.annotations),
    each.medianMs === null ? "-" : formatDuration(each.medianMs),
    ...(anyBulk ? [formatPercent(each.bulk?.share ?? 0)] : []),
  ]);
  const heading = [
    "Name",
    "Status",
    "Screening",
    "Gold",
    "With peers",
    "Done",
    "Median time",
    ...(anyBulk ? ["In bulk"] : []),
  ];
  const weighed = (weights?.labelers ?? []).map(
    ({ name, accuracy, evidence: { gold, reviewed, shared } }) => [
      name,
      formatPercent(accuracy),
      ...[gold, reviewed, shared].map((count) => formatNumber(count)),
    ],
  );
  const tables = [
    [heading, ...people],
    [["Labeler", "Reliability", "Gold", "Reviewed", "Shared"], ...weighed],
  ];
  return [figures, ...tables.filter((rows) => rows.length > 1)].map((rows) => textTable(rows)).join("\n\n");
}

function describeGenerator(row: ReasoningReport["generators"][number]): string {
  const figures = textTable([
    ["Errors corrected", formatStatistic(row.corrected, formatPercent, "error")],
    ["Errors built on", formatStatistic(row.followed, formatPercent, "error")],
    ...row.tags.map(({ tag, share }) => [
      `Steps tagged ${tag}`,
      formatStatistic(share, formatPercent, "step"),
    ]),
  ]);
  const title = `${row.generator ?? "Unnamed generator"}, ${plural(row.solutions, "finished solution")}`;
  return [title, figures, ...describeUncounted(row)].join("\n");
}

export function qualityCommands(report: Command): void {
  defineRemoteCommand<{ project: string }>(
    report
      .command("reasoning")
      .description(
        "For each generator, the share of errors that were corrected and of steps that were redundant",
      )
      .requiredOption("--project <name>", "the project"),
    async (place, options) => {
      const found = await runReport(place, options.project, afresh(reasoningReport));
      return {
        json: found,
        text: found.generators.map(describeGenerator).join("\n\n") || "No solution is finished yet.",
      };
    },
  );

  defineRemoteCommand<{ project: string }>(
    report
      .command("quality")
      .description("Agreement, the error rate and each annotator's standing")
      .requiredOption("--project <name>", "the project"),
    async (place, options) => {
      const quality = await runReport(place, options.project, freshQuality);
      for (const alert of quality.alerts) warn(`${alert.title} ${alert.detail}`);
      return { json: quality, text: describe(quality) };
    },
  );
}

export function leastSureCommand(project: Command): void {
  defineCommand<{ count: string }, [string]>(
    project
      .command("review-least-sure <name>")
      .description("Under weighted consensus, send the least sure verdicts to review")
      .requiredOption("--count <number>", "how many"),
    async (db, options, name) => {
      const { count } = validate(leastSureSchema, { count: Number(options.count) }, "An option");
      const found = getProject(db, name);
      await refitWeights(db, found, { report: () => {} });
      const sent = reviewLeastSure(db, COMMAND_LINE, found, count);
      return { json: { sent }, text: `Sent ${plural(sent, "solution")} to review.` };
    },
  );
}
