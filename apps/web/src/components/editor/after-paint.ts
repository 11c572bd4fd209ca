import { useEffect, useState } from "react";

/** Leaves the browser the time to put the frame on the screen. */
const WAIT_MS = 20;

/**
 * Gives `value` once the frame that it came with is painted, and until then the one before it, or `first`.
 * `useDeferredValue` would mostly render again before that frame.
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
