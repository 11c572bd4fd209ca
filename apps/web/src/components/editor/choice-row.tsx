import { capitalised, type Rules } from "@stepmark/core";
import type { ReactElement } from "react";
import { choicesAt, describeStop, takesSeveral } from "./answer.ts";
import type { Cursor } from "./cursor.ts";
import type { Action } from "./editor-state.ts";
import { Row } from "./step-row.tsx";

const TITLES = { rubric: "Fails on", issues: "Issues", severity: "Severity", outcome: "Outcome" };

interface ChoiceRowProps {
  at: Cursor & { part: keyof typeof TITLES };
  rules: Rules;
  chosen: readonly (string | undefined)[];
  current: boolean;
  dispatch: (action: Action) => void;
}

/** A rubric, issues, severity or outcome question. The digit keys answer it while the cursor is on it. */
export function ChoiceRow({ at, rules, chosen, current, dispatch }: ChoiceRowProps): ReactElement {
  return (
    <Row
      name={describeStop(at)}
      current={current}
      controls={<span className="eyebrow">{TITLES[at.part]}</span>}
      onSelect={() => dispatch({ type: "select", at })}
    >
      {at.part === "outcome" && <p>Whatever its steps, does the solution end in the right place?</p>}
      <div className="row choices">
        {choicesAt(at.part, rules).map((name, choice) => (
          <button
            key={name}
            type="button"
            className="choice"
            aria-pressed={chosen.includes(name)}
            tabIndex={current ? 0 : -1}
            onClick={() => dispatch({ type: "choose", choice, at })}
          >
            <kbd aria-hidden>{choice + 1}</kbd>
            {capitalised(name)}
          </button>
        ))}
        {current && takesSeveral(at.part) && (
          <span className="muted small nowrap">
            Any that apply, then <kbd>↓</kbd>
          </span>
        )}
      </div>
    </Row>
  );
}
