import {
  describeMiss,
  describeStepResult,
  formatStatistic,
  type Miss,
  STEP_FIGURE_TRAITS,
  STEP_FIGURES,
  type StepFigure,
  type StepResult,
  stepOptionsSchema,
  UserError,
} from "@stepmark/core";
import { type Command, Option } from "commander";
import { defineRemoteCommand, warn } from "../command-line/command.ts";
import { runReport } from "../command-line/run-report.ts";
import { textTable } from "../command-line/text-table.ts";
import { afresh } from "../store/reports/fresh-report.ts";
import { validate } from "../validate.ts";
import { allOption, inProject, neutralOption, sayScope, thresholdOption } from "./options.ts";
import { missListName, stepReport, toMiss } from "./step-report.ts";

export function evalStepsCommand(parent: Command): void {
  defineRemoteCommand<{ project: string; missed?: StepFigure }>(
    inProject(parent, "steps", "How well a scorer rates each step: accuracy, first error, mean F1 and AUC")
      .requiredOption("--scorer <name>", "the scorer")
      .addOption(thresholdOption())
      .addOption(neutralOption())
      .option("--by <key>", "break the result down by metadata, such as subject or generator")
      .addOption(
        new Option("--missed <figure>", "list what was missed behind a figure").choices(STEP_FIGURES),
      )
      .option(
        "--scored-only",
        "leave out solutions without a prediction, whose steps otherwise count as missed",
      )
      .option("--model-labels", "use automatic labels where people have settled none")
      .addOption(allOption()),
    async (place, given) => {
      const options = validate(stepOptionsSchema, given, "An option");
      const { lists, ...report } = await runReport(
        place,
        given.project,
        afresh(stepReport, stepOptionsSchema),
        options,
      );
      const { overall, breakdown, keys } = report;
      sayScope(report.scope);
      if (overall.solutions === 0)
        warn(
          "No solution here has people's labels and can be compared. For automatic labels, add --model-labels.",
        );
      else if (breakdown[0]?.group === null) {
        const remedy = keys.length > 0 ? `Try ${keys.join(", ")}.` : "Leave --by out.";
        throw new UserError("invalid", `No labelled solution has the metadata "${options.by}". ${remedy}`);
      }
      const missed = given.missed && lists[missListName(given.missed)]?.map(toMiss);
      const fractions = Object.fromEntries(
        STEP_FIGURES.map((figure) => [figure, overall.figures[figure].value]),
      );
      const text = [
        describeStepResult(overall).join("\n"),
        figureTable(overall),
        ...breakdown.map((each) => `${each.group ?? "Not given"}\n${figureTable(each)}`),
        ...(missed?.length ? [missTable(missed)] : []),
      ];
      return { json: { ...fractions, ...report, missed }, text: text.join("\n\n") };
    },
  );
}

function figureTable({ figures }: StepResult): string {
  return textTable(
    STEP_FIGURES.map((figure) => {
      const { name, format, unit } = STEP_FIGURE_TRAITS[figure];
      return [name, formatStatistic(figures[figure], format, unit)];
    }),
  );
}

function missTable(misses: Miss[]): string {
  const rows = misses.map((miss) => {
    const { labelled, predicted } = describeMiss(miss);
    return [String(miss.id), miss.step === null ? "" : String(miss.step + 1), labelled, predicted];
  });
  return textTable([["Solution", "Step", "Labelled", "Scorer"], ...rows]);
}
