import { capitalised, formatNumber, formatPercent, type LoopSummary, type ScorerEntry } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useJob } from "../../lib/queries.ts";
import type { TabProps } from "./tab-props.ts";

export function ScorersCard({ scorers, summary }: TabProps): ReactElement {
  const name = useProjectName();
  const remove = useAction("DELETE /projects/{name}/scorers/{scorer}");
  const job = useJob(remove.data);
  const covered =
    (show: (coverage: LoopSummary["coverage"][number]) => string) =>
    (row: ScorerEntry): string => {
      const coverage = summary?.coverage.find(({ scorer }) => scorer === row.name);
      return coverage ? show(coverage) : "…";
    };
  return (
    <Card
      title="Scorers"
      actions={
        <Link className="button compact" to="/projects/$name/data" params={{ name }}>
          Import scores
        </Link>
      }
    >
      <Table
        label="Scorers"
        rows={scorers}
        rowKey={(row) => row.id}
        columns={[
          {
            title: "Name",
            cell: (row) => (
              <Link to="." search={{ tab: "first-error", scorer: row.name }}>
                <strong>{row.name}</strong>
              </Link>
            ),
          },
          { title: "Source", cell: (row) => capitalised(row.kind) },
          { title: "Gives", cell: covered(({ gives }) => capitalised(gives.join(", "))) },
          { title: "Samples", fit: "end", cell: covered(({ samples }) => formatNumber(samples)) },
          {
            title: "Solutions scored",
            fit: "end",
            cell: covered(
              ({ solutions }) =>
                `${formatNumber(solutions)} (${formatPercent(solutions / (summary?.solutions || 1))})`,
            ),
          },
          { title: "In the pool", fit: "end", cell: covered(({ pool }) => formatNumber(pool)) },
        ]}
        actions={(row) => (
          <ConfirmButton
            compact
            danger
            label="Delete"
            title={`Delete ${row.name}?`}
            onConfirm={() => remove.mutateAsync({ name, scorer: row.name })}
          >
            <p>
              Its scores are deleted for good. Solutions, labels and the generations that it selected stay.
            </p>
          </ConfirmButton>
        )}
      />
      <JobProgress job={job} />
    </Card>
  );
}
