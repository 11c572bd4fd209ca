import { describeLinksAndTags, type ReviewCase, type StepLabel } from "@stepmark/core";
import type { ReactNode } from "react";
import { RATING_NAMES } from "../../components/editor/rating-names.ts";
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
