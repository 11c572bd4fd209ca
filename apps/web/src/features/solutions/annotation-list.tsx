import {
  describeFirstError,
  describeLinksAndTags,
  firstErrorOf,
  formatDuration,
  plural,
  type SolutionDetail,
  type StepLabel,
} from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { RatingMark } from "../../components/editor/rating-mark.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";
import { formatMoment } from "../../lib/time.ts";
import { FINISH_NAMES, KIND_NAMES } from "./filters.ts";

type Annotation = SolutionDetail["annotations"][number];

export function AnnotationList({ solution }: { solution: SolutionDetail }): ReactElement {
  if (solution.annotations.length === 0)
    return <p className="muted">Nobody has labelled this solution yet.</p>;
  return (
    <ol className="annotation-list">
      {solution.annotations.map((annotation, index) => (
        <li key={annotation.id} className="stack">
          <div className="row">
            <strong>
              {index + 1}.{" "}
              <SolutionsLink filter={{ annotator: annotation.name }}>{annotation.name}</SolutionsLink>
            </strong>
            <Badge>{KIND_NAMES[annotation.kind]}</Badge>
            {annotation.imported && <Badge>Imported</Badge>}
            {/* PRM800K marks exam answers with generation -1, which is no generation. */}
            {annotation.generation !== null && annotation.generation >= 0 && (
              <Badge>Generation {annotation.generation}</Badge>
            )}
            {annotation.round < solution.round && <Badge>Earlier round</Badge>}
            {annotation.standing !== "counted" && (
              <Badge tone="bad">{annotation.standing === "held" ? "Held" : "Discarded"}</Badge>
            )}
            {annotation.tieBreak && <Badge>Tie-break</Badge>}
            {annotation.unchecked && <Badge>Not checked by gold</Badge>}
            {annotation.suggestedBy !== null && <Badge>Saw suggestions of {annotation.suggestedBy}</Badge>}
            {annotation.tooFast && <Badge tone="warn">Faster than reading</Badge>}
          </div>
          {annotation.contest !== null && <p>Contested the verdict: “{annotation.contest}”</p>}
          {annotation.revisions.toReversed().map((revision) => (
            <Revision key={revision.number} revision={revision} of={annotation.revisions.length} />
          ))}
        </li>
      ))}
    </ol>
  );
}

function Revision({ revision, of }: { revision: Annotation["revisions"][number]; of: number }): ReactElement {
  const { number, at, timestamp, activeMs, guidelinesVersion, labels } = revision;
  const firstError = firstErrorOf(labels) ?? -1;
  const inBulk = labels.steps.filter(({ bulk }) => bulk).length;
  const facts = [
    of > 1 && `revision ${number} of ${of}`,
    at === null ? timestamp : formatMoment(at),
    activeMs !== null && `${formatDuration(activeMs)}${number > 1 ? " in all" : ""}`,
    guidelinesVersion !== null && `guidelines version ${guidelinesVersion}`,
    inBulk > 0 && `${plural(inBulk, "step")} rated in bulk`,
    labels.outcome && `outcome ${labels.outcome}`,
  ];
  return (
    <div className={number < of ? "revision replaced" : "revision"}>
      <p>
        {FINISH_NAMES[labels.finishReason]}
        {firstError >= 0 && ` in ${describeFirstError(firstError)}`}
        <span className="muted small"> · {facts.filter(Boolean).join(" · ")}</span>
      </p>
      {labels.reason && <RichText text={labels.reason} />}
      <ol className="rating-strip" aria-label="Ratings, step by step">
        {[...labels.steps.entries()].map(([step, { rating }]) => (
          <li key={step}>
            <RatingMark rating={rating} />
          </li>
        ))}
      </ol>
      {[...labels.steps.entries()].map(([step, label]) => (
        <StepRemarks key={step} step={step} label={label} />
      ))}
    </div>
  );
}

function StepRemarks({ step, label }: { step: number; label: StepLabel }): ReactElement | null {
  const { unsure, severity, issues = [], rubric = {}, comment, written, alternatives = [] } = label;
  const marks = Object.entries(rubric).map(([dimension, met]) => `${dimension}: ${met ? "met" : "not met"}`);
  const facts = [unsure && "unsure", severity, ...issues, ...describeLinksAndTags(label), ...marks].filter(
    Boolean,
  );
  if (facts.length + alternatives.length === 0 && !comment && !written) return null;
  return (
    <div className="step-remarks small">
      <strong>Step {step + 1}</strong>
      <div>
        {facts.length > 0 && <p>{facts.join("; ")}</p>}
        {comment && <RichText text={comment} />}
        {written && <RichText text={`Wrote instead: ${written}`} />}
        {[...alternatives.entries()].map(([position, { text, rating }]) => (
          <div key={position} className="step-remarks">
            <RatingMark rating={rating} />
            <RichText text={`Alternative: ${text}`} />
          </div>
        ))}
      </div>
    </div>
  );
}
