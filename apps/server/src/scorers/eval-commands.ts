import {
  type BestOfNReport,
  bestOfNOptionsSchema,
  CURVE_NAMES,
  CURVES,
  type Curves,
  describeBestOfN,
  describeBestThreshold,
  type FirstErrorReport,
  firstErrorOptionsSchema,
  formatAccuracy,
  formatCoefficient,
  formatNumber,
  formatStatistic,
  plural,
  type ScorerEvaluation,
  UserError,
} from "@stepmark/core";
import type { Command } from "commander";
import { defineRemoteCommand, warn } from "../command-line/command.ts";
import { runReport } from "../command-line/run-report.ts";
import { textTable } from "../command-line/text-table.ts";
import { afresh } from "../store/reports/fresh-report.ts";
import { validate } from "../validate.ts";
import { bestOfNReport } from "./best-of-n-report.ts";
import { evalStepsCommand } from "./eval-steps-command.ts";
import { firstErrorReport, listName, toDisputedSolution } from "./first-error-report.ts";
import { allOption, inProject, neutralOption, reduceOption, sayScope, thresholdOption } from "./options.ts";

function curveTable(curves: Curves): string {
  const shown = CURVES.filter((curve) => curves[curve]);
  const rows = (curves.oracle ?? []).map(({ n }, index) => [
    String(n),
    ...shown
      .flatMap((curve) => curves[curve]?.[index] ?? [])
      .map(
        ({ accuracy, low, high }) =>
          `${formatAccuracy(accuracy)} (${(low * 100).toFixed(1)}-${(high * 100).toFixed(1)})`,
      ),
  ]);
  return textTable([["N", ...shown.map((curve) => CURVE_NAMES[curve])], ...rows]);
}

function describeCurves(report: BestOfNReport): string {
  const groups = report.breakdown.map(
    ({ group, problems, curves }) =>
      `${group ?? "Not given"}, ${plural(problems, "problem")}\n${curveTable(curves)}`,
  );
  const tables = report.problems > 0 ? [curveTable(report.curves), ...groups] : [];
  return [describeBestOfN(report).join("\n"), ...tables].join("\n\n");
}

function describeScorer(each: ScorerEvaluation): string {
  const figures = textTable([
    ["Error accuracy", formatStatistic(each.errorAccuracy, formatAccuracy, "solution")],
    ["Correct accuracy", formatStatistic(each.correctAccuracy, formatAccuracy, "solution")],
    ["F1", formatStatistic(each.f1, formatAccuracy, "solution")],
    ["Correlation with ratings", formatStatistic(each.correlation, formatCoefficient, "step")],
    ["Disagreements", formatNumber(each.disagreements)],
  ]);
  return [each.scorer, figures, describeBestThreshold(each) ?? []].flat().join("\n");
}

function describeFirstErrors({ scope, labelled, flawedRightAnswers, scorers }: FirstErrorReport): string {
  const { count, share } = flawedRightAnswers;
  return [
    `On ${plural(labelled, "labelled solution")}${scope === "held-out" ? " of held-out problems" : ""}.`,
    ...scorers.map(describeScorer),
    `Right answers that rest on wrong reasoning: ${formatNumber(count)}. Their share is ${formatStatistic(share, formatAccuracy, "right answer")}`,
  ].join("\n\n");
}

export function evalCommands(parent: Command): void {
  defineRemoteCommand<{ project: string }>(
    inProject(parent, "best-of-n", "The share of problems solved by choosing among N samples")
      .requiredOption("--scorer <name>", "the scorer")
      .option("--n <list>", "such as 1,4,32 (default: the powers of two, and all the samples)")
      .addOption(reduceOption())
      .addOption(neutralOption())
      .option("--by <key>", "break the result down by metadata, such as subject or level")
      .addOption(allOption()),
    async (place, given) => {
      const options = validate(bestOfNOptionsSchema, given, "An option");
      const report = await runReport(
        place,
        given.project,
        afresh(bestOfNReport, bestOfNOptionsSchema),
        options,
      );
      sayScope(report.scope);
      if (report.problems === 0) warn("No problem here has a scored sample with a graded answer.");
      else if (options.by !== undefined && report.breakdown.length === 0) {
        const remedy = report.keys.length > 0 ? `Try ${report.keys.join(", ")}.` : "Leave --by out.";
        throw new UserError(
          "invalid",
          `No problem has one value for the metadata "${options.by}". ${remedy}`,
        );
      }
      return { json: report, text: describeCurves(report) };
    },
  );

  defineRemoteCommand<{ project: string }>(
    inProject(parent, "first-error", "How well a scorer finds the first error that people found")
      .option("--scorer <name>", "the scorer (default: each of them)")
      .addOption(thresholdOption())
      .addOption(neutralOption())
      .option("--scored-only", "leave out solutions without a prediction, which otherwise count as wrong")
      .addOption(allOption()),
    async (place, given) => {
      const options = validate(firstErrorOptionsSchema, given, "An option");
      const { lists, ...report } = await runReport(
        place,
        given.project,
        afresh(firstErrorReport, firstErrorOptionsSchema),
        options,
      );
      sayScope(report.scope);
      for (const { scorer, missing } of report.scorers.filter((each) => each.missing > 0))
        warn(
          `${scorer} has no prediction for ${plural(missing, "solution")}, counted as wrong. See --scored-only.`,
        );
      const named = options.scorer === undefined ? undefined : report.scorers[0];
      const fractions = named && {
        errorAccuracy: named.errorAccuracy.value,
        correctAccuracy: named.correctAccuracy.value,
        f1: named.f1.value,
      };
      const scorers = report.scorers.map((each) => ({
        ...each,
        disputed: lists[listName(each.scorer)]?.map(toDisputedSolution),
      }));
      const flawed = lists[listName()]?.map(toDisputedSolution);
      return { json: { ...fractions, ...report, scorers, flawed }, text: describeFirstErrors(report) };
    },
  );

  evalStepsCommand(parent);
}
