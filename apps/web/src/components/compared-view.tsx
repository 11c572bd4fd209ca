import "./compared-view.css";
import {
  type Compared,
  describeAccepted,
  describeFirstError,
  describeSteps,
  differingSteps,
  firstErrorOf,
  negativeStepsOf,
} from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "./badge.tsx";
import { ProblemText } from "./editor/problem-text.tsx";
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
  const own = negativeStepsOf(labels);
  const listed = verdict.negativeSteps;
  // With several wrong steps, the first errors alone do not show where the two part.
  const byStep = chosen !== null && listed && Math.max(own.length, listed.length) > 1;
  const differing = byStep ? differingSteps(own, verdict) : [];
  const title = byStep
    ? `${who} called ${describeSteps(own)} wrong, and the verdict ${describeSteps(listed)}.${differing.length > 0 ? ` They differ at ${describeSteps(differing)}.` : ""}`
    : `${who} ${chosen === null ? "gave no verdict" : `said ${describeFirstError(chosen)}`}. The verdict is ${describeAccepted(verdict.firstErrors)}.`;
  return (
    <div className="stack compared">
      <Notice tone="info" title={title}>
        {verdict.explanation && <RichText text={verdict.explanation} />}
      </Notice>
      <h3 className="eyebrow">Problem</h3>
      <ProblemText task={task} />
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
              {(wrong || differing.includes(index)) && (
                <div className="row">
                  {wrong && (
                    <Badge tone="bad">{first ? "The verdict's first error" : "Wrong, by the verdict"}</Badge>
                  )}
                  {differing.includes(index) && (
                    <Badge tone="warn">
                      {wrong ? "Differs: not rated negative" : "Differs: sound, by the verdict"}
                    </Badge>
                  )}
                </div>
              )}
            </StepRow>
          );
        })}
      </div>
    </div>
  );
}
