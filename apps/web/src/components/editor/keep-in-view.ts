import { type RefObject, useLayoutEffect, useRef } from "react";

/** Scrolls an element into view when it becomes the current one. Its `scroll-margin` shows what is around it. */
export function useKeepInView<E extends HTMLElement>(current: boolean | undefined): RefObject<E | null> {
  const ref = useRef<E>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!current || !element) return;
    element.scrollIntoView({ block: "nearest" });
    // A step taller than the pane is read from its start.
    const pane = element.closest(".task-steps");
    const above = pane ? pane.getBoundingClientRect().top + 8 - element.getBoundingClientRect().top : 0;
    if (pane && above > 0) pane.scrollTop -= above;
  }, [current]);
  return ref;
}
