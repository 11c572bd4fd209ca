import { capitalised, NO_ERROR, type Step, type StepLabel } from "@stepmark/core";
import type { ReactElement } from "react";
import { describeLink, describeStop } from "./answer.ts";
import type { Cursor } from "./cursor.ts";
import type { Action } from "./editor-state.ts";
import { Row } from "./step-row.tsx";
import { summaryOf } from "./step-summary.ts";

interface LinkRowProps {
  steps: readonly Step[];
  index: number;
  rating: StepLabel["rating"];
  /** The step that it is linked to, or -1. */
  target: number;
  /** Given while the cursor is on the row. */
  choices: readonly number[] | undefined;
  dispatch: (action: Action) => void;
}

/** Where a negative step's error comes from, or which error a positive step corrects. */
export function LinkRow({ steps, index, rating, target, choices, dispatch }: LinkRowProps): ReactElement {
  const at: Cursor = { step: index, part: "link" };
  const select = (): void => dispatch({ type: "select", at });
  return (
    <Row
      name={describeStop(at)}
      current={!!choices}
      controls={<span className="eyebrow">Link</span>}
      onSelect={select}
    >
      <div className="choices link-choices">
        {(choices ?? [target]).map((step, choice) => (
          <button
            key={step}
            type="button"
            className="choice"
            aria-pressed={step === target}
            tabIndex={choices ? 0 : -1}
            onClick={choices ? () => dispatch({ type: "choose", choice, at }) : select}
          >
            {choices && choice < 9 && <kbd aria-hidden>{choice + 1}</kbd>}
            {capitalised(describeLink(rating, step))}
            {step !== NO_ERROR && <span dir="auto">{summaryOf(steps[step] ?? { text: "" })}</span>}
          </button>
        ))}
      </div>
    </Row>
  );
}
