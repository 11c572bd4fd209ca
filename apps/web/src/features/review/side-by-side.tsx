import type { ReviewCase } from "@stepmark/core";
import type { ReactElement } from "react";
import { RatingMark } from "../../components/editor/rating-mark.tsx";
import { StepRow } from "../../components/editor/step-row.tsx";
import { Remarks } from "./remarks.tsx";

/** The steps with everyone's ratings in columns. Those that someone calls wrong are tinted. */
export function SideBySide({
  reviewed: { task, annotations },
  cursor,
  onSelect,
}: {
  reviewed: ReviewCase;
  cursor: number;
  onSelect: (index: number) => void;
}): ReactElement {
  return (
    <div className="review">
      <div className="step review-columns" aria-hidden>
        <span />
        <div className="step-controls">
          {annotations.map(({ id, name }, column) => (
            <kbd key={id} title={name}>
              {column + 1}
            </kbd>
          ))}
        </div>
      </div>
      {task.steps.map((_, index) => (
        <StepRow
          key={index}
          steps={task.steps}
          index={index}
          current={index === cursor}
          onSelect={() => onSelect(index)}
          tone={annotations.some(({ labels }) => labels.steps[index]?.rating === -1) ? "bad" : undefined}
          controls={annotations.map(({ id, name, labels }) => (
            <span key={id}>
              <span className="visually-hidden">{name}:</span>
              <RatingMark rating={labels.steps[index]?.rating} />
            </span>
          ))}
        >
          <Remarks annotations={annotations} index={index} />
        </StepRow>
      ))}
    </div>
  );
}
