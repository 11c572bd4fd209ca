import { useEffect, useState } from "react";

/** Time for the browser to paint the frame. */
const WAIT_MS = 20;

/**
 * Returns the previous value (or `first`) until the current frame is painted, and then `value`.
 * `useDeferredValue` usually renders again before the paint.
 */
export function useAfterPaint<T>(value: T, first: T = value): T {
  const [painted, setPainted] = useState(first);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const frame = requestAnimationFrame(() => {
      timer = setTimeout(() => setPainted(value), WAIT_MS);
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [value]);
  return painted;
}
