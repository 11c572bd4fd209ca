import type { Labels, SolutionDetail } from "@stepmark/core";
import type { ReactElement } from "react";
import { RatingMark } from "../../components/editor/rating-mark.tsx";
import { StepContent } from "../../components/editor/step-content.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { Table } from "../../components/table.tsx";

/** A gold question can have many annotations. Those past this limit appear only in the list below the grid. */
const MOST_COLUMNS = 8;

/** The steps, with the consensus and everyone's newest ratings side by side. */
export function RatingGrid({
  solution: { task, consensus, annotations, round },
}: {
  solution: SolutionDetail;
}): ReactElement {
  const raters: { title: string; labels: Labels | undefined }[] = annotations
    .map(({ name, revisions, standing, ...annotation }, index) => {
      const note = annotation.round < round ? "earlier round" : standing === "counted" ? "" : standing;
      return { title: `${index + 1}.\u00a0${name}${note && ` (${note})`}`, labels: revisions.at(-1)?.labels };
    })
    .slice(-MOST_COLUMNS);
  if (consensus) raters.unshift({ title: "Consensus", labels: consensus.labels });
  return (
    <div className="rating-grid">
      <Table
        label="Steps and ratings"
        rows={task.steps.map((step, index) => ({ step, index }))}
        rowKey={({ index }) => index}
        columns={[
          { title: "Step", cell: ({ index }) => <span className="muted">{index + 1}</span> },
          {
            title: "Text",
            fit: "fill",
            untitled: true,
            cell: ({ step, index }) => (
              <>
                <StepContent steps={task.steps} index={index} />
                {step.alternatives?.map((text) => (
                  <RichText key={text} className="muted small" text={`Alternative: ${text}`} />
                ))}
              </>
            ),
          },
          ...raters.map(({ title, labels }) => ({
            title,
            cell: ({ index }: { index: number }) => <RatingMark rating={labels?.steps[index]?.rating} />,
          })),
        ]}
      />
      {annotations.length > MOST_COLUMNS && (
        <p className="muted small">
          These are the newest {MOST_COLUMNS} annotations. All of them are listed below.
        </p>
      )}
    </div>
  );
}
