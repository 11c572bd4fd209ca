import { describeFirstError, formatDuration, negativeStepsOf, type ReviewCase } from "@stepmark/core";
import type { ReactElement } from "react";

type Annotation = ReviewCase["annotations"][number];

const KINDS: Partial<Record<Annotation["kind"], string>> = { review: "reviewed", "spot-check": "spot check" };

function describe({ labels, firstError }: Annotation): string {
  if (firstError === null) return labels.finishReason === "bad_problem" ? "bad problem" : "gave up";
  const wrong = negativeStepsOf(labels);
  const verdict =
    wrong.length > 1 ? `steps ${wrong.map((step) => step + 1).join(", ")}` : describeFirstError(firstError);
  return labels.outcome ? `${verdict}; outcome ${labels.outcome}` : verdict;
}

/** Everyone's answers, numbered. Give-ups and reports have no verdict, and cannot be chosen. */
export function Verdicts({
  annotations,
  chosen,
  onChoose,
}: {
  annotations: Annotation[];
  chosen?: number;
  onChoose?: (id: number) => void;
}): ReactElement {
  return (
    <div className="stack">
      {annotations.map((annotation, index) => {
        const { id, name, kind, labels, activeMs, contest, firstError } = annotation;
        const content = (
          <>
            {/* While the reviewer rates, the digits are ratings. */}
            {onChoose ? <kbd aria-hidden>{index + 1}</kbd> : <span />}
            <span>
              <strong>{name}</strong>: {describe(annotation)}{" "}
              <span className="muted small nowrap">
                (
                {[KINDS[kind], activeMs && formatDuration(activeMs)].filter(Boolean).join(", ") || "imported"}
                )
              </span>
            </span>
            {labels.reason && <span className="small">“{labels.reason}”</span>}
            {contest && <span className="small">Contests the verdict: “{contest}”</span>}
          </>
        );
        return onChoose && firstError !== null ? (
          <button
            key={id}
            type="button"
            className="verdict"
            aria-pressed={id === chosen}
            onClick={() => onChoose(id)}
          >
            {content}
          </button>
        ) : (
          <div key={id} className="verdict">
            {content}
          </div>
        );
      })}
    </div>
  );
}
