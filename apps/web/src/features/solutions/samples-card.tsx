import { plural, type SolutionDetail } from "@stepmark/core";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { GradeBadge } from "../../components/grade-badge.tsx";
import { AnswerText } from "../../components/rich-text/rich-text.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";
import { Table } from "../../components/table.tsx";

/** A longer value is text to read, and no use as a filter. */
const LONGEST_FILTER = 200;

function Metadata({ metadata }: { metadata: Record<string, unknown> }): ReactElement {
  return (
    <div className="row metadata">
      {Object.entries(metadata).map(([key, value]) => {
        const pair = `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`;
        return typeof value === "object" || pair.length > LONGEST_FILTER ? (
          <span key={key}>{pair}</span>
        ) : (
          <SolutionsLink key={key} filter={{ meta: pair }}>
            {pair}
          </SolutionsLink>
        );
      })}
    </div>
  );
}

export function SamplesCard({
  solution: { samples, sampleCount },
}: {
  solution: SolutionDetail;
}): ReactElement {
  return (
    <Card
      title={`${samples.length < sampleCount ? `The first ${samples.length} of ` : ""}${plural(sampleCount, "sample")}`}
    >
      <Table
        label="Samples"
        rows={samples}
        rowKey={(row) => row.id}
        columns={[
          { title: "Id", cell: (row) => <code className="metadata">{row.id}</code> },
          { title: "File", cell: (row) => row.fileName ?? "–" },
          { title: "Answer", cell: ({ answer }) => (answer === null ? "–" : <AnswerText text={answer} />) },
          { title: "Graded", cell: (row) => <GradeBadge isCorrect={row.isCorrect} /> },
          { title: "Metadata", fit: "fill", cell: (row) => <Metadata metadata={row.metadata} /> },
        ]}
      />
    </Card>
  );
}
