import { describeFirstError, type ImportPreview, plural, takesRating } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { RatingMark } from "../../components/editor/rating-mark.tsx";
import { StepRow } from "../../components/editor/step-row.tsx";
import { TaskLayout } from "../../components/editor/task-layout.tsx";

/** The first records of a file, one at a time, as annotators will see them. */
export function RecordPreview({ records }: Pick<ImportPreview, "records">): ReactElement | null {
  const [wanted, setWanted] = useState(0);
  const at = Math.min(wanted, records.length - 1);
  const record = records[at];
  if (!record) return null;
  const { place, steps, stepCount, labels } = record;
  return (
    <section className="stack" aria-label="Preview">
      <div className="row spread">
        <span>
          <strong>As annotators will see it</strong>{" "}
          <span className="muted">
            · {place} · {plural(stepCount, "step")}
            {labels &&
              ` · with ${labels.byModel ? "a model's" : "people's"} labels, which annotators never see. First error: ${describeFirstError(labels.firstError)}`}
          </span>
        </span>
        <div className="row">
          <Button compact disabled={at === 0} onClick={() => setWanted(at - 1)}>
            Previous
          </Button>
          <Button compact disabled={at === records.length - 1} onClick={() => setWanted(at + 1)}>
            Next
          </Button>
        </div>
      </div>
      <div className={labels ? "record-preview labelled" : "record-preview"}>
        <TaskLayout key={at} task={record}>
          {steps.map((step, index) => (
            <StepRow
              key={index}
              steps={steps}
              index={index}
              tone={labels?.ratings[index] === -1 ? "bad" : undefined}
              controls={labels && takesRating(step) && <RatingMark rating={labels.ratings[index]} />}
            />
          ))}
          {stepCount === 0 && <p className="muted">There is no solution to label.</p>}
          {stepCount > steps.length && (
            <p className="muted">And {plural(stepCount - steps.length, "more step")}.</p>
          )}
        </TaskLayout>
      </div>
    </section>
  );
}
