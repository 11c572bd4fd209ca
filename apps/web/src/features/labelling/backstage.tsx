import { Activity, type ReactElement, type ReactNode, useCallback, useEffect, useState } from "react";
import { createPortal } from "react-dom";

/** Leaves the task that has just come on screen the time to be painted. */
const WAIT_MS = 200;

/**
 * Renders its children outside the document, with their effects and so their keys at rest, until it is `on`.
 * The next task is typeset here while the person is still reading the one before.
 */
export function Backstage({ on, children }: { on: boolean; children: ReactNode }): ReactElement {
  const [box] = useState(() => Object.assign(document.createElement("div"), { className: "stage" }));
  const bringOn = useCallback((place: HTMLElement | null) => place?.append(box), [box]);
  const [begun, setBegun] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setBegun(true), WAIT_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <>
      {on && <div ref={bringOn} className="stage" />}
      {(on || begun) && createPortal(<Activity mode={on ? "visible" : "hidden"}>{children}</Activity>, box)}
    </>
  );
}
