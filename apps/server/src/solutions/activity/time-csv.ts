import { ACTIVITIES, type TimeReport, type TimeTally } from "@stepmark/core";
import { stringify } from "csv-stringify/sync";

const TALLY_COLUMNS = [
  "tasks",
  "hours",
  "active_ms",
  ...ACTIVITIES.map((activity) => activity.replace("-", "_")).flatMap((name) => [
    `${name}_tasks`,
    `${name}_hours`,
  ]),
  "declined",
  "corrections",
];

function hours(ms: number): number {
  return Number((ms / 3_600_000).toFixed(4));
}

function cellsOf({ tasks, activeMs, activities, declined, corrections }: TimeTally): number[] {
  const each = ACTIVITIES.flatMap((name) => [activities[name].tasks, hours(activities[name].activeMs)]);
  return [tasks, hours(activeMs), activeMs, ...each, declined, corrections];
}

export function timeCsv({ from, to, timeZone, people }: TimeReport, by: "person" | "day"): string {
  const rows =
    by === "day"
      ? [
          ["person", "day", "time_zone", ...TALLY_COLUMNS],
          ...people.flatMap(({ name, days }) =>
            days.map((each) => [name, each.day, timeZone, ...cellsOf(each)]),
          ),
        ]
      : [
          ["person", "from", "to", "time_zone", ...TALLY_COLUMNS, "gold", "held", "discarded"],
          ...people.map(({ name, total, gold, held, discarded }) => [
            name,
            from,
            to,
            timeZone,
            ...cellsOf(total),
            gold,
            held,
            discarded,
          ]),
        ];
  // Where Excel splits at semicolons, an unquoted one in a name would start a cell of its own.
  return stringify(rows, {
    bom: true,
    record_delimiter: "windows",
    escape_formulas: true,
    quoted_match: ";",
  });
}
