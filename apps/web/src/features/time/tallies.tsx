import {
  type Activity,
  formatDuration,
  formatNumber,
  plural,
  type Timesheet,
  type TimeTally,
} from "@stepmark/core";
import type { ReactElement } from "react";
import { Figure } from "../../components/card.tsx";
import { type Column, Table } from "../../components/table.tsx";

const ACTIVITY_NAMES: Record<Activity, string> = {
  labelling: "Labelling",
  screening: "Screening",
  practice: "Practice",
  review: "Review",
  "spot-check": "Spot checks",
};

const dayFormat = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  timeZone: "UTC",
});

function formatHours(ms: number): string {
  return (ms / 3_600_000).toLocaleString("en-GB", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}

/** A column for each count that is not 0 in every row. */
export function countColumns<Row>(rows: Row[], counts: Record<string, (row: Row) => number>): Column<Row>[] {
  return Object.entries(counts)
    .filter(([, of]) => rows.some((row) => of(row) > 0))
    .map(([title, of]) => ({ title, fit: "end", cell: (row) => formatNumber(of(row)) }));
}

/** Hours and tasks, then the tasks of each kind. */
export function tallyColumns(rows: TimeTally[]): Column<TimeTally>[] {
  const activities = Object.entries(ACTIVITY_NAMES).map(([activity, title]) => [
    title,
    (row: TimeTally) => row.activities[activity as Activity].tasks,
  ]);
  return [
    { title: "Hours", fit: "end", cell: (row) => <strong>{formatHours(row.activeMs)}</strong> },
    { title: "Tasks", fit: "end", cell: (row) => formatNumber(row.tasks) },
    ...countColumns(rows, Object.fromEntries(activities)),
    ...countColumns(rows, { Declined: (row) => row.declined, Corrections: (row) => row.corrections }),
  ];
}

export function Totals({ tallies }: { tallies: TimeTally[] }): ReactElement {
  const sum = (key: "tasks" | "activeMs" | "declined" | "corrections"): number =>
    tallies.reduce((total, tally) => total + tally[key], 0);
  return (
    <div className="columns">
      <Figure title="Hours" value={formatHours(sum("activeMs"))}>
        {formatDuration(sum("activeMs"))} of active time
        {sum("corrections") > 0 && `, with ${plural(sum("corrections"), "correction")}`}
      </Figure>
      <Figure title="Tasks" value={formatNumber(sum("tasks"))}>
        {sum("declined") > 0
          ? `Including ${formatNumber(sum("declined"))} declined: given up, or reported as a bad problem`
          : "None was declined"}
      </Figure>
    </div>
  );
}

export function DaysTable({ days }: Pick<Timesheet, "days">): ReactElement {
  return (
    <Table
      label="Days"
      rows={days}
      rowKey={(row) => row.day}
      columns={[
        { title: "Day", fit: "nowrap", cell: (row) => dayFormat.format(Date.parse(row.day)) },
        ...tallyColumns(days),
      ]}
    />
  );
}

export function WhatCounts(): ReactElement {
  return (
    <p className="muted small">
      Every submitted task counts, whatever becomes of it, on the day that it reached the server. A
      correction's extra time counts on the day of the correction.
    </p>
  );
}
