import { capitalised, describeNecessityRule, type ReasoningVerdict } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge, type Tone } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { ShareCell } from "./share-cell.tsx";

const TONES: Record<ReasoningVerdict["verdict"], Tone> = {
  genuine: "good",
  scaffolding: "warn",
  decoration: "bad",
};

const OPTIONAL = [
  { key: "changedWhenShuffled", title: "Changes when shuffled" },
  { key: "stepsSufficient", title: "Steps enough alone" },
] as const;

export function NecessityCard(): ReactElement {
  const report = useApi("GET /projects/{name}/necessity", { name: useProjectName() }, followReport);
  const found = report.data?.value;
  if (!found?.generators.length) return <ErrorNotice error={report.error} />;
  return (
    <Card title="Are the steps needed?" actions={<Freshness report={report.data} />}>
      <Table
        label="Reasoning by generator"
        rows={found.generators}
        rowKey={(row) => JSON.stringify([row.generator, row.model])}
        columns={[
          { title: "Generator", cell: (row) => <strong>{row.generator ?? "Not named"}</strong> },
          { title: "Asked of", cell: (row) => row.model },
          {
            title: "Looks like",
            fit: "nowrap",
            cell: ({ verdict, settled }) => (
              <Badge tone={settled ? TONES[verdict] : "plain"}>
                {capitalised(verdict)}
                {!settled && ", tentative"}
              </Badge>
            ),
          },
          { title: "Steps needed", cell: (row) => <ShareCell statistic={row.stepsNeeded} /> },
          { title: "Accuracy gained", cell: (row) => <ShareCell statistic={row.accuracyGain} /> },
          { title: "Changes with no steps", cell: (row) => <ShareCell statistic={row.changedWithNone} /> },
          { title: "Stated answer with all", cell: (row) => <ShareCell statistic={row.reproduced} /> },
          ...OPTIONAL.filter(({ key }) => found.generators.some((row) => row[key].value !== null)).map(
            ({ key, title }) => ({
              title,
              cell: (row: ReasoningVerdict) => <ShareCell statistic={row[key]} />,
            }),
          ),
        ]}
      />
      <p className="muted small">
        {describeNecessityRule(found.threshold)} It speaks of the generator’s own reasoning only where that is
        the model that was asked. Each solution’s page shows its steps.
      </p>
    </Card>
  );
}
