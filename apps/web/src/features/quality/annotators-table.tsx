import {
  type AnnotatorQuality,
  formatDuration,
  formatNumber,
  formatPercent,
  formatStatistic,
  plural,
} from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { SolutionsLink } from "../../components/solutions-link.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, Table } from "../../components/table.tsx";
import { STATUS_TONES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { IntervalPlot } from "./interval-plot.tsx";
import { StatusBadges } from "./status-badges.tsx";

function screeningOf({
  status,
  exempt,
  passedIn,
  screening: { agreed, answered, questions },
}: AnnotatorQuality): string {
  if (exempt) return "Exempt";
  if (passedIn) return `Passed in ${passedIn}`;
  if (questions === 0) return status === "screening" ? "Not begun" : "–";
  if (answered === 0) return "Not begun";
  return answered < questions
    ? `${agreed} of ${answered}, ${questions - answered} to go`
    : `${agreed} of ${questions}`;
}

const IN_BULK: Column<AnnotatorQuality> = {
  title: "In bulk",
  fit: "end",
  cell: ({ bulk }) =>
    bulk ? (
      <>
        {formatPercent(bulk.share)} <span className="muted small">of {plural(bulk.ratings, "rating")}</span>
      </>
    ) : (
      "–"
    ),
};

export function AnnotatorsTable({
  annotators,
  passMark,
}: {
  annotators: AnnotatorQuality[];
  passMark: number;
}): ReactElement {
  const name = useProjectName();
  if (annotators.length === 0) {
    return (
      <Empty
        title="No annotators yet"
        action={
          <Link to="/projects/$name/people" params={{ name }} className="button">
            Invite people
          </Link>
        }
      >
        Each person's screening, gold and agreement with peers appear here.
      </Empty>
    );
  }
  return (
    <Table
      label="Annotators"
      rows={annotators}
      rowKey={(row) => row.name}
      columns={[
        {
          title: "Name",
          fit: "nowrap",
          cell: (row) => (
            <Link to="/projects/$name/quality/$person" params={{ name, person: row.name }}>
              <strong>{row.name}</strong>
            </Link>
          ),
        },
        { title: "Status", cell: (row) => <StatusBadges annotator={row} /> },
        { title: "Screening", fit: "nowrap", cell: screeningOf },
        {
          title: "Gold",
          fit: "nowrap",
          cell: ({ gold }) =>
            gold.answered > 0 ? `${formatNumber(gold.agreed)} of ${formatNumber(gold.answered)}` : "–",
        },
        {
          title: `95% interval, against ${formatPercent(passMark)}`,
          cell: (row) => (
            <IntervalPlot statistic={row.goldAccuracy} mark={passMark} tone={STATUS_TONES[row.status]} />
          ),
        },
        {
          title: "With peers",
          fit: "nowrap",
          cell: ({ withPeers }) =>
            withPeers.value === null ? (
              "–"
            ) : (
              <span title={formatStatistic(withPeers, formatPercent, "solution")}>
                {formatPercent(withPeers.value)}{" "}
                <span className="muted small">of {formatNumber(withPeers.n)}</span>
              </span>
            ),
        },
        {
          title: "Done",
          fit: "end",
          cell: (row) => (
            <SolutionsLink filter={{ annotator: row.name, asOnQuality: true }}>
              {formatNumber(row.annotations)}
            </SolutionsLink>
          ),
        },
        {
          title: "Median time",
          fit: "end",
          cell: (row) => (row.medianMs === null ? "–" : formatDuration(row.medianMs)),
        },
        ...(annotators.some((row) => row.bulk) ? [IN_BULK] : []),
      ]}
    />
  );
}
