import {
  type Alert,
  formatCoefficient,
  formatDuration,
  formatNumber,
  formatPercent,
  formatStatistic,
  type QualityReport,
} from "@stepmark/core";
import type { Command } from "commander";
import { defineCommand, warn } from "../command-line/command.ts";
import { runReport } from "../command-line/run-report.ts";
import { textTable } from "../command-line/text-table.ts";
import { getProject } from "../store/projects.ts";
import { listAlerts } from "./alerts.ts";
import { reportQuality } from "./quality-report.ts";
import { qualityReport } from "./quality-statistics.ts";

function describe({ agreement, errorRate, annotators }: QualityReport): string {
  const figures = [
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
    ["Error rate", formatStatistic(errorRate, formatPercent, "spot check")],
  ];
  const people = annotators.map((each) => [
    each.name,
    each.status,
    ...[each.screening, each.gold].map(({ agreed, answered }) =>
      answered > 0 ? `${agreed} / ${answered}` : "-",
    ),
    each.withPeers.value === null ? "-" : formatPercent(each.withPeers.value),
    formatNumber(each.annotations),
    each.medianMs === null ? "-" : formatDuration(each.medianMs),
  ]);
  const heading = ["Name", "Status", "Screening", "Gold", "With peers", "Done", "Median time"];
  return [textTable(figures), ...(people.length > 0 ? [textTable([heading, ...people])] : [])].join("\n\n");
}

export function qualityCommands(report: Command): void {
  defineCommand<{ project: string }>(
    report
      .command("quality")
      .description("Agreement, the error rate and each annotator's standing")
      .requiredOption("--project <name>", "the project"),
    async (db, options) => {
      const project = getProject(db, options.project);
      const statistics = await runReport(db, project, qualityReport);
      const quality = reportQuality(db, project, {
        value: statistics,
        computedAt: Date.now(),
        refreshing: false,
      });
      const alerts: Alert[] = listAlerts(db, project, statistics);
      for (const alert of alerts) warn(`${alert.title} ${alert.detail}`);
      return { json: { ...quality, alerts }, text: describe(quality) };
    },
  );
}
