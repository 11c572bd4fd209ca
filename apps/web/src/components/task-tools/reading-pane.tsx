import { type ReactElement, type ReactNode, useEffect, useRef } from "react";

/** The part of a dialog that scrolls. It takes the focus, so that the arrows and Page Down work at once. */
export function ReadingPane({ label, children }: { label: string; children: ReactNode }): ReactElement {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => ref.current?.focus(), []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a pane that scrolls must be reachable by keyboard
    <section ref={ref} className="reading-pane stack" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
