import { ACTIVITIES, type ProlificIds, type TimeReport, type TimeTally } from "@stepmark/core";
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
  // These columns are there only where someone has such ids.
  const idColumns = people.some(({ prolific }) => prolific)
    ? ["prolific_participant_id", "prolific_study_id", "prolific_submission_id"]
    : [];
  const ids = (prolific?: ProlificIds): unknown[] =>
    [prolific?.participantId, prolific?.studyId, prolific?.submissionId].slice(0, idColumns.length);
  const rows =
    by === "day"
      ? [
          ["person", "day", "time_zone", ...TALLY_COLUMNS, ...idColumns],
          ...people.flatMap(({ name, days, prolific }) =>
            days.map((each) => [name, each.day, timeZone, ...cellsOf(each), ...ids(prolific)]),
          ),
        ]
      : [
          ["person", "from", "to", "time_zone", ...TALLY_COLUMNS, "gold", "held", "discarded", ...idColumns],
          ...people.map(({ name, total, gold, held, discarded, prolific }) => [
            name,
            from,
            to,
            timeZone,
            ...cellsOf(total),
            gold,
            held,
            discarded,
            ...ids(prolific),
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
