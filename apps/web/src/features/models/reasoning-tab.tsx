import {
  capitalised,
  describeUncounted,
  formatPercent,
  plural,
  type ReasoningReport,
  type Statistic,
} from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { Estimate } from "./estimate.tsx";
import { LoadedReport } from "./loaded-report.tsx";

type Row = ReasoningReport["generators"][number];

export function ReasoningTab(): ReactElement {
  const report = useApi("GET /projects/{name}/reasoning", { name: useProjectName() }, followReport);
  return (
    <Card title="Errors and tags by generator" actions={<Freshness report={report.data} />}>
      <LoadedReport query={report}>{({ generators }) => <Generators rows={generators} />}</LoadedReport>
    </Card>
  );
}

function shareColumn(title: string, unit: string, pick: (row: Row) => Statistic | undefined): Column<Row> {
  const cell = (row: Row): ReactElement | undefined => {
    const share = pick(row);
    return (
      share && (
        <>
          <Estimate of={share} format={formatPercent} />
          {share.value !== null && <span className="cell-note">of {plural(share.n, unit)}</span>}
        </>
      )
    );
  };
  return { title, fit: "end", cell };
}

function Generators({ rows }: { rows: Row[] }): ReactElement {
  const name = useProjectName();
  if (
    !rows.some((row) => row.corrected.value !== null || row.tags.some(({ share }) => share.value !== null))
  ) {
    return (
      <Empty
        title="No finished solution has links or tags"
        action={
          <Link to="/projects/$name/settings" params={{ name }} className="button">
            Open Settings
          </Link>
        }
      >
        In an every-step project, turn on error links or step tags, and label some solutions.
      </Empty>
    );
  }
  const nameOf = ({ generator }: Row): string => generator ?? "Not named";
  const solutions = (row: Row): ReactElement | string =>
    row.generator === null ? (
      plural(row.solutions, "solution")
    ) : (
      <SolutionsLink filter={{ state: "done", meta: `generator=${row.generator}` }}>
        {plural(row.solutions, "solution")}
      </SolutionsLink>
    );
  return (
    <>
      <Table
        label="Errors and tags by generator"
        rows={rows}
        rowKey={(row) => JSON.stringify(row.generator)}
        columns={[
          { title: "Generator", cell: (row) => <strong>{nameOf(row)}</strong> },
          { title: "Finished", fit: "end", cell: solutions },
          shareColumn("Errors corrected", "error", (row) => row.corrected),
          shareColumn("Errors built on", "error", (row) => row.followed),
          ...(rows[0]?.tags ?? []).map(({ tag }, at) =>
            shareColumn(capitalised(tag), "step", (row) => row.tags[at]?.share),
          ),
        ]}
      />
      <p className="muted small">
        An error is a wrong step with those that follow from it. It is corrected if a later step corrects any
        of them, and built on if any follows. Intervals are at 95%.{" "}
        {rows
          .flatMap((row) => describeUncounted(row).map((sentence) => `${nameOf(row)}: ${sentence}`))
          .join(" ")}
      </p>
    </>
  );
}
