import "./outline.css";
import { type Rating, type Step, takesRating } from "@stepmark/core";
import { Fragment, memo, type ReactElement, type ReactNode, useMemo } from "react";
import { useAfterPaint } from "./after-paint.ts";
import { endOf, type Setup, type Work } from "./cursor.ts";
import type { Action } from "./editor-state.ts";
import { SECTION_TITLES, sectionStartingAt, turnsOf } from "./landmarks.ts";
import { LongList } from "./long-list.tsx";
import { OutlineMap } from "./outline-map.tsx";
import { RatingMark } from "./rating-mark.tsx";
import { summaryOf } from "./step-summary.ts";
import { TURN_TYPES, type TurnType, turnTypeOf } from "./turn-types.ts";

interface OutlineProps {
  setup: Setup;
  work: Work;
  answerStep: number | undefined;
  onHide: (hidden: TurnType[]) => void;
  dispatch: (action: Action) => void;
}

/** A map and a clickable list of the steps, with a filter for a trace's types of turn. */
export function Outline({ work, ...props }: OutlineProps): ReactElement {
  // The outline updates a frame later, so that a rating is painted sooner.
  return <OutlineOf work={useAfterPaint(work)} {...props} />;
}

const OutlineOf = memo(function OutlineOf({
  setup,
  work,
  answerStep,
  onHide,
  dispatch,
}: OutlineProps): ReactElement {
  const { steps, hidden = [] } = setup;
  const types = useMemo(() => steps.map(turnTypeOf), [steps]);
  const present = (Object.keys(TURN_TYPES) as TurnType[]).filter((type) => types.includes(type));
  const end = endOf(setup, work.steps);
  const current = Math.min(work.cursor.step, steps.length - 1);
  const turns = useMemo(() => new Set(turnsOf(steps)), [steps]);
  const ratings = steps.map((step, index) =>
    index < end && takesRating(step) ? (work.steps[index]?.rating ?? null) : undefined,
  );

  const item = (index: number): ReactNode => {
    const step = steps[index] ?? { text: "" };
    const type = turnTypeOf(step);
    // A result is reached through its call.
    if (index !== current && (hidden.includes(type) || type === "tool")) return null;
    const section = sectionStartingAt(steps, index);
    const landmark = index === answerStep ? "answer" : turns.has(index) ? "turn" : undefined;
    return (
      <Fragment key={index}>
        {section && <p className="eyebrow outline-section">{SECTION_TITLES[section]}</p>}
        <OutlineEntry
          current={index === current}
          rating={ratings[index]}
          {...{ step, index, landmark, dispatch }}
        />
      </Fragment>
    );
  };
  return (
    <div className="outline-pane">
      <h2 className="eyebrow">Outline</h2>
      <OutlineMap
        onGoTo={(step) => dispatch({ type: "select", at: { step, part: "step" } })}
        {...{ steps, ratings, turns, answerStep, current }}
      />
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

const LANDMARKS = { turn: ["↳", "A turn"], answer: ["◆", "The final answer first appears"] };

interface EntryProps {
  step: Step;
  index: number;
  /** Undefined where the step takes no rating. */
  rating: Rating | null | undefined;
  landmark: keyof typeof LANDMARKS | undefined;
  current: boolean;
  dispatch: (action: Action) => void;
}

const OutlineEntry = memo(function OutlineEntry({
  step,
  index,
  rating,
  landmark,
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
      {landmark ? (
        <span role="img" aria-label={LANDMARKS[landmark][1]} title={LANDMARKS[landmark][1]}>
          {LANDMARKS[landmark][0]}
        </span>
      ) : (
        <span />
      )}
      {step.toolCalls?.length ? <code>{summary}</code> : <span dir="auto">{summary}</span>}
    </button>
  );
});

/** Scrolls the outline alone: `scrollIntoView` would also push the problem out of view. */
function followInOutline(entry: HTMLElement | null): void {
  const list = entry?.closest(".outline");
  if (!entry || !list) return;
  const [inner, outer] = [entry.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    list.scrollTop += inner.top - outer.top - outer.height / 3;
}
