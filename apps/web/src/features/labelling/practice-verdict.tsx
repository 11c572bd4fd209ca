import { describeFirstError, firstErrorOf } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { RatingMark } from "../../components/editor/rating-mark.tsx";
import { StepRow } from "../../components/editor/step-row.tsx";
import { TaskLayout } from "../../components/editor/task-layout.tsx";
import { Notice } from "../../components/notice.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { useKeys } from "../../lib/keys.ts";
import { useApi } from "../../lib/queries.ts";
import type { LabellingState } from "./labelling-state.ts";

interface PracticeVerdictProps {
  practice: NonNullable<LabellingState["practice"]>;
  /** Whether the server has yet to acknowledge the answer. */
  queued: boolean;
  /** Whether the verdict is on its way, so that a second Enter must not skip it. */
  coming: boolean;
  onNext: () => void;
}

/** The person's answer to a practice question beside the right one. */
export function PracticeVerdict({ practice, queued, coming, onNext }: PracticeVerdictProps): ReactElement {
  const { assignment, labels } = practice;
  // The receipt with the verdict is missed if it arrives while another page is open.
  const { data } = useApi(
    "GET /assignments/{id}/feedback",
    { id: assignment.id },
    { enabled: !queued && !practice.verdict },
  );
  const verdict = coming
    ? undefined
    : (practice.verdict ?? (data && { ...data.verdict, agreed: data.agreed }));
  const { steps } = assignment;
  const next = (): void => (coming ? undefined : onNext());
  useKeys({ Enter: next });
  const wrong = verdict?.negativeSteps ?? verdict?.firstErrors ?? [];
  const accepted = verdict?.firstErrors.map(describeFirstError).join(" or ");

  const footer = (
    <>
      <div className="practice-verdict">
        {verdict ? (
          <Notice
            tone={verdict.agreed ? "good" : "warn"}
            title={verdict.agreed ? "You agreed with gold." : "You did not agree with gold."}
          >
            You said: {describeFirstError(firstErrorOf(labels))}. Gold says: {accepted}.
            <RichText text={verdict.explanation} />
          </Notice>
        ) : (
          <p className="muted">
            {coming ? "Checking…" : "The explanation appears once the server has your answer."}
          </p>
        )}
      </div>
      <Button variant="primary" shortcut="Enter" aria-disabled={coming} onClick={next}>
        Next
      </Button>
    </>
  );
  return (
    <TaskLayout task={assignment} footer={footer}>
      {steps.map((_, index) => {
        const rating = labels.steps[index]?.rating ?? null;
        return (
          <StepRow
            key={index}
            tone={wrong.includes(index) ? "bad" : undefined}
            current={index === wrong.find((each) => each >= 0)}
            controls={rating !== null && <RatingMark rating={rating} />}
            {...{ steps, index }}
          >
            {wrong.includes(index) && (
              <p>
                <Badge tone="bad">
                  {verdict?.firstErrors.includes(index) ? "Gold's first error" : "Wrong by gold"}
                </Badge>
              </p>
            )}
          </StepRow>
        );
      })}
    </TaskLayout>
  );
}
