import { type AssignmentView, formatPercent, type Offer, plural, type Suggestion } from "@stepmark/core";
import { type ComponentProps, type ReactElement, type ReactNode, useCallback, useState } from "react";
import { Button } from "../../components/button.tsx";
import { firstNegative } from "../../components/editor/cursor.ts";
import { LabelEditor } from "../../components/editor/label-editor.tsx";
import { RATING_NAMES } from "../../components/editor/rating-names.ts";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { OFFER_FAILURES } from "../../lib/use-offer.ts";
import type { DraftWork } from "./open-task.ts";
import { useAlternatives } from "./use-alternatives.ts";

type SolutionEditorProps = Omit<
  ComponentProps<typeof LabelEditor>,
  "task" | "below" | "keys" | "onChange"
> & {
  onChange: (work: DraftWork) => void;
  assignment: AssignmentView;
  hasModel: boolean;
};

/** The label editor, with what models add to it: suggestions, and alternatives at the first error. */
export function SolutionEditor({
  assignment,
  hasModel,
  onChange,
  ...props
}: SolutionEditorProps): ReactElement {
  const [firstError, setFirstError] = useState(() => firstNegative(props.initial?.steps ?? []));
  const { task, offered, step, offer, retry } = useAlternatives(
    assignment,
    firstError,
    hasModel,
    props.initial,
  );
  const { suggestions } = assignment;
  const below = useCallback(
    (index: number): ReactNode => (
      <>
        {suggestions?.[index] && <Suggested {...suggestions[index]} />}
        {index === step && <OfferStatus {...{ offer, retry }} />}
      </>
    ),
    [suggestions, step, offer, retry],
  );
  return (
    <LabelEditor
      {...props}
      {...{ task, below }}
      keys={{ m: step >= 0 && offer?.failure === "failed" ? retry : undefined }}
      onChange={(work) => {
        setFirstError(firstNegative(work.steps));
        onChange({ ...work, offered });
      }}
    />
  );
}

function Suggested({ rating, confidence, rationale }: Suggestion): ReactElement {
  return (
    <div className="suggestion muted small">
      <span className={rating === -1 ? "doubting" : undefined}>
        A model suggests {RATING_NAMES[rating].toLowerCase()} ({formatPercent(confidence)})
      </span>
      {rationale && <RichText text={rationale} />}
    </div>
  );
}

function OfferStatus({ offer, retry }: { offer: Offer | undefined; retry: () => void }): ReactElement {
  return (
    <div className="row muted small">
      <span role="status">{describeOffer(offer)}</span>
      {offer?.failure === "failed" && (
        <Button compact variant="quiet" shortcut="M" onClick={retry}>
          Ask again
        </Button>
      )}
    </div>
  );
}

function describeOffer(offer: Offer | undefined): string {
  if (!offer) return "Asking the model for alternatives. You need not wait for them.";
  if (offer.failure) return `${OFFER_FAILURES[offer.failure]} You can submit without alternatives.`;
  if (offer.texts.length === 0) return "The model found no other way to write this step.";
  return `The model offers ${plural(offer.texts.length, "alternative")}. Press ↓ to rate.`;
}
