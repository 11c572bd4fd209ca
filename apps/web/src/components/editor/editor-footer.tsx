import { capitalised, plural, takesRating } from "@stepmark/core";
import type { ReactElement } from "react";
import type { KeyMap } from "../../lib/keys.ts";
import { Button } from "../button.tsx";
import { choicesAt, takesSeveral } from "./answer.ts";
import { alternativesOf, endOf, firstNegative, type Setup, stepAtCursor, type Work } from "./cursor.ts";
import type { Action } from "./editor-state.ts";
import { KeyHint } from "./key-hint.tsx";
import type { Missing } from "./labels-of.ts";

interface EditorFooterProps {
  setup: Setup;
  work: Work;
  missing: Missing | null;
  raw: boolean;
  submitLabel: string;
  busy?: boolean;
  keys: KeyMap;
  dispatch: (action: Action) => void;
}

/** The digits after the three ratings toggle the step's tags, of which a project has at most six. */
export function tagKey(position: number): string {
  return String(position + 4);
}

/** The shortcuts as buttons, so that everything also works by mouse or touch. */
export function EditorFooter({
  setup,
  work,
  missing,
  raw,
  submitLabel,
  busy,
  keys,
  dispatch,
}: EditorFooterProps): ReactElement {
  const hint = (name: string, title: string, pressed?: boolean): ReactElement => (
    <KeyHint key={name} {...{ name, title, pressed, keys }} />
  );
  const { part } = work.cursor;
  const { rules } = setup;
  const label = work.steps[stepAtCursor(setup, work)];
  return (
    <>
      {(rules.bulkRating || rules.links || rules.tags.length > 0) && (
        <div className="key-hints own-line" role="toolbar" aria-label="More for this step">
          {rules.bulkRating && hint("a", "Positive up to here")}
          {rules.links && hint("l", "Corrects an error")}
          {rules.tags.map((tag, position) => (
            <button
              key={tag}
              type="button"
              className="key-hint"
              aria-pressed={!!label?.tags?.includes(tag)}
              onClick={() => dispatch({ type: "tag", tag })}
            >
              <kbd aria-hidden className={part === "step" ? undefined : "inactive"}>
                {tagKey(position)}
              </kbd>
              {capitalised(tag)}
            </button>
          ))}
        </div>
      )}
      <div className="key-hints" role="toolbar" aria-label="Current step">
        {takesSeveral(part) || part === "link"
          ? hint("ArrowDown", "Go on")
          : choicesAt(part, rules).map((name, choice) => hint(String(choice + 1), capitalised(name)))}
        {hint("f", "Unsure", !!label?.unsure)}
        {hint("c", "Comment")}
        <span className="key-hint spare">
          <kbd>↑</kbd>
          <kbd>↓</kbd>
          Move
        </span>
        {hint("z", "Undo")}
        {hint("r", "Raw text", raw)}
      </div>
      <div className="row end submit">
        <span className="muted small">{progressOf(setup, work, missing)}</span>
        <Button variant="primary" shortcut="Enter" aria-disabled={!!missing || busy} onClick={keys.Enter}>
          {submitLabel}
        </Button>
      </div>
    </>
  );
}

function progressOf(setup: Setup, work: Work, missing: Missing | null): string {
  const end = endOf(setup, work.steps);
  const firstError = firstNegative(work.steps);
  if (missing?.rule === "step-unrated") {
    const left = setup.steps.filter(
      (step, at) => at < end && takesRating(step) && work.steps[at]?.rating === null,
    );
    return `${plural(left.length, "step")} left to rate`;
  }
  if (missing?.rule === "alternatives-unrated") {
    const rated = work.steps[firstError]?.alternatives?.filter(({ rating }) => rating !== null).length ?? 0;
    return `${plural(alternativesOf(setup.steps[firstError]).length - rated, "alternative")} left to rate`;
  }
  if (missing) return missing.message.replace(/\.$/, "");
  return firstError < 0 ? "No error found" : `First error at step ${firstError + 1}`;
}
