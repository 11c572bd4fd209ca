import type { NecessityProbe } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { AnswerText, Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";

export function StepNecessity({ solution }: { solution: number }): ReactElement {
  const name = useProjectName();
  const { data, error } = useApi("GET /projects/{name}/necessity/{solution}", {
    name,
    solution: String(solution),
  });
  return (
    <>
      <ErrorNotice error={error} />
      {data?.probes.map((probe) => (
        <ProbeCard key={probe.model} model={probe.model} probe={probe} steps={data.steps} />
      ))}
    </>
  );
}

function ProbeCard({
  model,
  probe,
  steps,
}: {
  model: string;
  probe: NecessityProbe;
  steps: string[];
}): ReactElement {
  const { withAll, withNone, withoutStep, onlyStep, shuffled } = probe;
  const rows = [
    { given: "Every step", text: "", asked: withAll, words: ["As stated", "Not as stated"] },
    ...steps.map((text, index) => ({
      given: `Without step ${index + 1}`,
      text,
      asked: withoutStep[index],
      words: ["Not needed", "Needed"],
    })),
    ...(onlyStep ?? []).map((asked, index) => ({
      given: `Only step ${index + 1}`,
      text: steps[index] ?? "",
      asked,
      words: ["Enough", "Not enough"],
    })),
    ...(shuffled ? [{ given: "Shuffled", text: "", asked: shuffled, words: ["Unchanged", "Changed"] }] : []),
    { given: "No steps", text: "", asked: withNone, words: ["Unchanged", "Changed"] },
  ];
  return (
    <Card title={`Steps that ${model} needs`}>
      <Table
        label={`Answers of ${model}`}
        rows={rows}
        rowKey={(row) => row.given}
        columns={[
          { title: "Given", fit: "nowrap", cell: (row) => row.given },
          { title: "Step", fit: "fill", cell: (row) => <Excerpt text={row.text} /> },
          {
            title: "Answer",
            fit: "nowrap",
            cell: ({ asked }) => asked && <AnswerText text={asked.answer} />,
          },
          {
            title: "Finding",
            fit: "nowrap",
            cell: ({ asked, words }) =>
              asked ? (
                <Badge tone={asked.changed ? "info" : "plain"}>{words[Number(asked.changed)]}</Badge>
              ) : (
                <span className="muted">Not tested</span>
              ),
          },
        ]}
      />
      <p className="muted small">
        The final answer was kept out of every prompt. A step is not tested if it states that answer, is
        context, or its call failed.
      </p>
    </Card>
  );
}
