import { plural, type Rating, type TaskStep } from "@stepmark/core";
import type { ReactElement } from "react";
import { sectionStartingAt } from "./landmarks.ts";

interface OutlineMapProps {
  steps: readonly TaskStep[];
  /** Undefined where a step takes no rating. */
  ratings: readonly (Rating | null | undefined)[];
  turns: ReadonlySet<number>;
  answerStep: number | undefined;
  current: number;
  onGoTo: (step: number) => void;
}

/** The top and the height of each kind of mark. Ratings differ in height, so that colour is never alone. */
const BARS = { none: [21, 3], 1: [16, 8], 0: [19, 5], [-1]: [8, 16], turn: [26, 5] } as const;

/** The whole solution in one strip, however long it is. The list below it does the same for the keyboard. */
export function OutlineMap({
  steps,
  ratings,
  turns,
  answerStep,
  current,
  onGoTo,
}: OutlineMapProps): ReactElement {
  const all = [...steps.keys()];
  const bars = (
    kind: keyof typeof BARS,
    indexes: number[],
    width = steps.length > 100 ? 1 : 0.8,
  ): ReactElement => {
    const [top, height] = BARS[kind];
    const path = indexes.map((index) => `M${index + (1 - width) / 2} ${top}h${width}v${height}h${-width}z`);
    return <path key={kind} data-mark={kind} d={path.join("")} />;
  };
  const leftOf = (step: number): { left: string } => ({ left: `${(100 * step) / steps.length}%` });
  const replies = all.filter((index) => sectionStartingAt(steps, index) === "reply");
  return (
    <div>
      <div
        className="outline-strip"
        aria-hidden
        onClick={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          onGoTo(
            Math.max(0, Math.min(steps.length - 1, Math.floor(((clientX - left) / width) * steps.length))),
          );
        }}
      >
        <svg viewBox={`0 0 ${steps.length} 32`} preserveAspectRatio="none" aria-hidden>
          {([null, 1, 0, -1] as const).map((rating) =>
            bars(
              rating ?? "none",
              all.filter((index) => ratings[index] === rating),
            ),
          )}
          {bars("turn", [...turns], 0.4)}
        </svg>
        {replies.map((step) => (
          <span key={step} className="map-reply" style={leftOf(step)} />
        ))}
        {answerStep !== undefined && (
          <span className="map-answer" style={leftOf(answerStep + 0.5)}>
            ◆
          </span>
        )}
        <span className="map-cursor" style={leftOf(current + 0.5)} />
      </div>
      <div className="row outline-legend muted small">
        <span>
          Step {current + 1} of {steps.length}
          {steps[current]?.isThinking && ", thinking"}
        </span>
        {turns.size > 0 && (
          <span>
            <kbd>J</kbd> <kbd>K</kbd> ↳ {plural(turns.size, "turn")}
          </span>
        )}
        {answerStep !== undefined && (
          <button type="button" className="key-hint" onClick={() => onGoTo(answerStep)}>
            <kbd aria-hidden>V</kbd> ◆ Answer first at {answerStep + 1}
          </button>
        )}
      </div>
    </div>
  );
}
