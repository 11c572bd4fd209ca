import { capitalised, formatNumber, type LoopSummary } from "@stepmark/core";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { Empty } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { Estimate } from "./estimate.tsx";

export function GenerationsCard({ generations }: Pick<LoopSummary, "generations">): ReactElement {
  if (generations.length === 0) {
    return (
      <Card title="Generations">
        <Empty title="Nothing has been selected yet">Preview a selection above, then queue it.</Empty>
      </Card>
    );
  }
  return (
    <Card title="Generations">
      <Table
        label="Generations"
        rows={generations}
        rowKey={(row) => row.number}
        columns={[
          { title: "Generation", cell: (row) => <strong>{row.number}</strong> },
          { title: "Method", cell: (row) => capitalised(row.method) },
          { title: "Scorer", cell: (row) => row.scorer ?? "–" },
          {
            title: "Labelled",
            fit: "end",
            cell: (row) => `${formatNumber(row.labelled)} of ${formatNumber(row.solutions)}`,
          },
          { title: "Error found", fit: "end", cell: (row) => formatNumber(row.withError) },
          { title: "Missed", fit: "end", cell: (row) => (row.scorer ? formatNumber(row.missed) : "–") },
          { title: "Missed, of the labelled", fit: "end", cell: (row) => <Estimate of={row.missedShare} /> },
        ]}
      />
      <p className="muted small">
        An error was missed if people found it in a solution where the scorer had found none.
      </p>
    </Card>
  );
}
