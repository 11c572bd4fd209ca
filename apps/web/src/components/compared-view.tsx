import "./compared-view.css";
import { type Compared, describeAccepted, describeFirstError, firstErrorOf } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "./badge.tsx";
import { RatingMark } from "./editor/rating-mark.tsx";
import { StepRow } from "./editor/step-row.tsx";
import { Notice } from "./notice.tsx";
import { AnswerText, RichText } from "./rich-text/rich-text.tsx";

/** Someone's ratings, step by step, with the verdict that they are measured against. */
export function ComparedView({
  compared: { task, labels, verdict },
  who,
}: {
  compared: Compared;
  who: string;
}): ReactElement {
  const chosen = firstErrorOf(labels);
  return (
    <div className="stack compared">
      <Notice
        tone="info"
        title={`${who} ${chosen === null ? "gave no verdict" : `said ${describeFirstError(chosen)}`}. The verdict is ${describeAccepted(verdict.firstErrors)}.`}
      >
        {verdict.explanation && <RichText text={verdict.explanation} />}
      </Notice>
      <h3 className="eyebrow">Problem</h3>
      <RichText text={task.problem} />
      {task.expectedAnswer !== null && (
        <div className="row">
          <h3 className="eyebrow">Expected answer</h3>
          <AnswerText text={task.expectedAnswer} />
        </div>
      )}
      <div>
        {task.steps.map((_, index) => {
          const first = verdict.firstErrors.includes(index);
          const wrong = first || verdict.negativeSteps?.includes(index);
          return (
            <StepRow
              key={index}
              steps={task.steps}
              index={index}
              tone={wrong ? "bad" : undefined}
              controls={<RatingMark rating={labels.steps[index]?.rating} />}
            >
              {wrong && (
                <div>
                  <Badge tone="bad">{first ? "The verdict's first error" : "Wrong, by the verdict"}</Badge>
                </div>
              )}
            </StepRow>
          );
        })}
      </div>
    </div>
  );
}
