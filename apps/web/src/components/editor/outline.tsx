import { type Rating, type Step, takesRating } from "@stepmark/core";
import { memo, type ReactElement, type ReactNode, useMemo } from "react";
import { useAfterPaint } from "./after-paint.ts";
import { endOf, type Setup, type Work } from "./cursor.ts";
import type { Action } from "./editor-state.ts";
import { LongList } from "./long-list.tsx";
import { RatingMark } from "./rating-mark.tsx";
import { readableJson } from "./readable-json.ts";
import { TURN_TYPES, type TurnType, turnTypeOf } from "./turn-types.ts";

interface OutlineProps {
  setup: Setup;
  work: Work;
  onHide: (hidden: TurnType[]) => void;
  dispatch: (action: Action) => void;
}

/** A clickable list of the steps, with a filter for a trace's types of turn. */
export function Outline({ work, ...props }: OutlineProps): ReactElement {
  // The outline updates a frame later, so that a rating is painted sooner.
  return <OutlineOf work={useAfterPaint(work)} {...props} />;
}

const OutlineOf = memo(function OutlineOf({ setup, work, onHide, dispatch }: OutlineProps): ReactElement {
  const { steps, hidden = [] } = setup;
  const types = useMemo(() => steps.map(turnTypeOf), [steps]);
  const present = (Object.keys(TURN_TYPES) as TurnType[]).filter((type) => types.includes(type));
  const end = endOf(setup, work.steps);
  const current = Math.min(work.cursor.step, steps.length - 1);

  const item = (index: number): ReactNode => {
    const step = steps[index] ?? { text: "" };
    const type = turnTypeOf(step);
    // A result is reached through its call.
    if (index !== current && (hidden.includes(type) || type === "tool")) return null;
    const rating = index < end && takesRating(step) ? (work.steps[index]?.rating ?? null) : undefined;
    return <OutlineEntry key={index} current={index === current} {...{ step, index, rating, dispatch }} />;
  };
  return (
    <div className="outline-pane">
      <h2 className="eyebrow">Outline</h2>
      {present.length > 1 && (
        <fieldset className="row choices" aria-label="Turns to show">
          {present.map((type) => (
            <button
              key={type}
              type="button"
              className="choice"
              aria-pressed={!hidden.includes(type)}
              onClick={() =>
                onHide(hidden.includes(type) ? hidden.filter((each) => each !== type) : [...hidden, type])
              }
            >
              {TURN_TYPES[type]}
            </button>
          ))}
        </fieldset>
      )}
      <nav className="outline" aria-label="Outline">
        <LongList count={steps.length} current={current} item={item} placeholder={() => ""} />
      </nav>
    </div>
  );
});

interface EntryProps {
  step: Step;
  index: number;
  /** Undefined where the step takes no rating. */
  rating: Rating | null | undefined;
  current: boolean;
  dispatch: (action: Action) => void;
}

const OutlineEntry = memo(function OutlineEntry({
  step,
  index,
  rating,
  current,
  dispatch,
}: EntryProps): ReactElement {
  const summary = useMemo(() => summaryOf(step), [step]);
  return (
    <button
      ref={current ? followInOutline : undefined}
      type="button"
      className={rating === undefined ? "outline-entry muted" : "outline-entry"}
      aria-current={current ? "step" : undefined}
      tabIndex={current ? 0 : -1}
      onClick={() => dispatch({ type: "select", at: { step: index, part: "step" } })}
    >
      <span className="step-number">{index + 1}</span>
      {rating === undefined ? <span /> : <RatingMark rating={rating} />}
      {step.toolCalls?.length ? <code>{summary}</code> : <span dir="auto">{summary}</span>}
    </button>
  );
});

function summaryOf(step: Step): string {
  // The first argument tells a run of calls to one tool apart.
  const calls = step.toolCalls?.map(
    (call) => `${call.name} ${readableJson(call.arguments).split("\n", 1)[0]?.replace(/^\S+:/, "")}`,
  );
  const speaker = takesRating(step) ? "" : `${TURN_TYPES[turnTypeOf(step)]}: `;
  const text = (step.text || step.thinking || "").slice(0, 200).replace(/^#+ |\*\*/gm, "");
  return (calls?.join(", ") || speaker + text).slice(0, 140);
}

/** Scrolls the outline alone: `scrollIntoView` would also push the problem out of view. */
function followInOutline(entry: HTMLElement | null): void {
  const list = entry?.closest(".outline");
  if (!entry || !list) return;
  const [inner, outer] = [entry.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    list.scrollTop += inner.top - outer.top - outer.height / 3;
}
