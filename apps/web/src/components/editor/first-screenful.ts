import { type Step, stepText } from "@stepmark/core";
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { useAfterPaint } from "./after-paint.ts";

/**
 * How many steps to render. Laying out formulas is most of what a new task costs, so its first frame has
 * only enough steps to push the `end` marker out of sight, and the rest follow once that is painted.
 */
export function useFirstScreenful(
  steps: readonly Step[],
  current: number,
): { shown: number; end: RefObject<HTMLDivElement | null> | null } {
  const count = steps.length;
  const end = useRef<HTMLDivElement>(null);
  const [filled, setFilled] = useState(() => current + guessScreenful(steps.slice(current)));
  const painted = useAfterPaint(true, false);
  useLayoutEffect(() => {
    const top = end.current?.getBoundingClientRect().top;
    if (top !== undefined && top < window.innerHeight && filled < count)
      setFilled(filled + 1 + Math.floor(filled / 4));
  }, [filled, count]);
  return painted
    ? { shown: count, end: null }
    : { shown: Math.min(count, Math.max(filled, current + 2)), end };
}

/** Estimates how many steps fill the window, from a row's padding, line height and line length. */
function guessScreenful(steps: readonly Step[]): number {
  let height = 0;
  const last = steps.findIndex((step) => {
    height += 22 + 25 * Math.ceil(Math.min(stepText(step).length, 1000) / 70);
    return height > window.innerHeight;
  });
  return last < 0 ? steps.length : last + 1;
}
