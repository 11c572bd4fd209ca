import { capitalised, RATINGS, type Rules, type Step, type StepLabel, takesRating } from "@stepmark/core";
import { memo, type ReactElement, type ReactNode } from "react";
import { Badge } from "../badge.tsx";
import { Button } from "../button.tsx";
import type { Cursor, Part } from "./cursor.ts";
import type { Action, TextField } from "./editor-state.ts";
import { RatingButtons } from "./rating-buttons.tsx";
import { StepDetails } from "./step-details.tsx";
import { StepRow } from "./step-row.tsx";
import { StepTextField } from "./step-text-field.tsx";

export interface EditorStepProps {
  steps: readonly Step[];
  index: number;
  label: StepLabel;
  rules: Rules;
  /** Where the cursor is within this step, or null if it is elsewhere. */
  part: Part | null;
  typing: TextField | null;
  /** Whether the step follows the error that ended the task. */
  closed: boolean;
  firstError: boolean;
  /** The step that it is linked to, or -1 for a new error. Undefined where it has no link to choose. */
  link?: number;
  /** Given while the cursor is on the link. */
  linkChoices?: readonly number[];
  /** On a negative step, the first step that corrects its error. */
  correctedBy?: number;
  /** Whether the solution's final answer first appears here. */
  firstAnswer: boolean;
  raw: boolean;
  unfolded: boolean;
  below?: (index: number) => ReactNode;
  dispatch: (action: Action) => void;
}

/** Memoised, so that a key redraws only the steps that it touches. */
export const EditorStep = memo(function EditorStep(props: EditorStepProps): ReactElement {
  const { steps, index, label, part, typing, closed, firstError, raw, unfolded, below, dispatch } = props;
  const at: Cursor = { step: index, part: "step" };
  const open = !closed && takesRating(steps[index] ?? {});
  const negative = open && label.rating === -1;
  const opens = (field: TextField) => (): void => dispatch({ type: "open", field, step: index });
  const controls = open && (
    <RatingButtons
      rating={label.rating}
      current={part === "step"}
      onRate={(rating) => dispatch({ type: "choose", choice: RATINGS.indexOf(rating), at })}
    />
  );
  const { rules, correctedBy, firstAnswer } = props;
  const tags = rules.tags.filter((tag) => label.tags?.includes(tag));
  const comment = typing !== "comment" && label.comment?.trim();
  // Shortcuts act on the current step, so only its buttons show them.
  const key = (name: string): string | undefined => (part === null ? undefined : name);
  return (
    <>
      <StepRow
        current={part === "step"}
        tone={negative ? "bad" : undefined}
        dimmed={closed}
        onSelect={() => dispatch({ type: "select", at })}
        {...{ steps, index, raw, unfolded, controls }}
      >
        {(negative || label.unsure || tags.length > 0 || firstAnswer) && (
          <div className="row step-notes">
            {firstError && <strong>First error</strong>}
            {correctedBy !== undefined && <Badge>Corrected in step {correctedBy + 1}</Badge>}
            {label.unsure && <Badge tone="info">Unsure</Badge>}
            {tags.map((tag) => (
              <Badge key={tag} tone="info">
                {capitalised(tag)}
              </Badge>
            ))}
            {firstAnswer && <span className="muted">The final answer first appears here</span>}
            {negative && !comment && typing !== "comment" && (
              <Button compact variant="quiet" shortcut={key("C")} onClick={opens("comment")}>
                Add a comment
              </Button>
            )}
            {negative && !label.written?.trim() && typing !== "written" && (
              <Button compact variant="quiet" shortcut={key("W")} onClick={opens("written")}>
                Write a correct step
              </Button>
            )}
          </div>
        )}
        {comment && (
          <button
            type="button"
            className="step-comment"
            dir="auto"
            title="Edit the comment"
            onClick={opens("comment")}
          >
            {comment}
          </button>
        )}
        {typing === "comment" && (
          <StepTextField
            label={`Comment on step ${index + 1}`}
            text={label.comment ?? ""}
            maxLength={5000}
            dispatch={dispatch}
          />
        )}
        {below?.(index)}
      </StepRow>
      {open && <StepDetails {...props} />}
    </>
  );
});
