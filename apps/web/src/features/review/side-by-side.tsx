import { describeLinksAndTags, type ReviewCase, type StepLabel } from "@stepmark/core";
import type { ReactElement, ReactNode } from "react";
import { RatingMark } from "../../components/editor/rating-mark.tsx";
import { RATING_NAMES } from "../../components/editor/rating-names.ts";
import { StepRow } from "../../components/editor/step-row.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";

function factsOf(label: StepLabel): string[] {
  const { unsure, severity, issues = [], rubric = {} } = label;
  const failed = Object.keys(rubric).filter((dimension) => !rubric[dimension]);
  return [
    ...(unsure ? ["unsure"] : []),
    ...(severity ? [severity] : []),
    ...issues,
    ...describeLinksAndTags(label),
    ...(failed.length > 0 ? [`fails on ${failed.join(", ")}`] : []),
  ];
}

/** What people said of one step beyond its rating. */
export function Remarks({
  annotations,
  index,
  withRatings,
}: {
  annotations: ReviewCase["annotations"];
  index: number;
  /** Gives the ratings too, where no columns show them. */
  withRatings?: boolean;
}): ReactNode {
  return annotations.map(({ id, name, labels }) => {
    const label = labels.steps[index];
    const facts = label ? factsOf(label) : [];
    if (withRatings && label && label.rating !== null)
      facts.unshift(`${RATING_NAMES[label.rating].toLowerCase()}${label.bulk ? ", in bulk" : ""}`);
    if (!label || (facts.length === 0 && !label.comment && !label.written)) return null;
    return (
      <div key={id} className="remark">
        <strong>{name}</strong> {facts.join("; ")}
        {label.comment && <RichText text={label.comment} />}
        {label.written && <RichText text={`Would write: ${label.written}`} />}
      </div>
    );
  });
}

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
