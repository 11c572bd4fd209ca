import { formatNumber, type TimeReport, type TimeTally, timeRangeSchema } from "@stepmark/core";
import { type Command, Option } from "commander";
import { defineRemoteCommand } from "../../command-line/command.ts";
import { textTable } from "../../command-line/text-table.ts";
import { getProject } from "../../store/projects.ts";
import { validate } from "../../validate.ts";
import { timeCsv } from "./time-csv.ts";
import { reportTime } from "./time-report.ts";

type By = "person" | "day";

function describe({ from, to, timeZone, people }: TimeReport, by: By): string {
  const range = `From ${from ?? "the beginning"} to ${to ?? "now"}, in ${timeZone}`;
  if (people.length === 0) return `${range}, nobody worked on this project.`;
  const cells = ({ tasks, activeMs }: TimeTally): string[] => [
    formatNumber(tasks),
    (activeMs / 3_600_000).toFixed(2),
  ];
  const rows =
    by === "day"
      ? people.flatMap(({ name, days }) => days.map((each) => [name, each.day, ...cells(each)]))
      : people.map(({ name, total }) => [name, ...cells(total)]);
  return `${range}:\n${textTable([["person", ...(by === "day" ? ["day"] : []), "tasks", "hours"], ...rows])}`;
}

export function activityCommands(report: Command): void {
  defineRemoteCommand<{ project: string; by: By; csv?: true }>(
    report
      .command("time")
      .description("Tasks and hours for each person")
      .requiredOption("--project <name>", "the project")
      .option("--from <day>", "the first day, such as 2026-03-01")
      .option("--to <day>", "the last day, which is included")
      .option("--time-zone <zone>", "where the days begin and end, such as Europe/London", "UTC")
      .addOption(
        new Option("--by <row>", "what a row stands for").choices(["person", "day"]).default("person"),
      )
      .addOption(new Option("--csv", "print CSV, with every column").conflicts("json")),
    async ({ db, server }, options) => {
      const range = validate(timeRangeSchema, options, "The range");
      const time = server
        ? await server.call("GET /projects/{name}/time", { name: options.project }, range)
        : await reportTime(db, getProject(db, options.project), range);
      if (!options.csv) return { json: time, text: describe(time, options.by) };
      process.stdout.write(timeCsv(time, options.by));
      return null;
    },
  );
}
