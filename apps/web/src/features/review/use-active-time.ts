import { useEffect, useState } from "react";
import { ActiveClock, INPUT_EVENTS } from "../labelling/active-clock.ts";

/** Gives the time spent on a case so far, counted as the labelling screen counts it. */
export function useActiveTime(idleMinutes: number): () => number {
  const [clock] = useState(() => new ActiveClock(0, () => idleMinutes * 60_000));
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const followFocus = (): void => (document.hidden ? clock.hide(Date.now()) : clock.show(Date.now()));
    followFocus();
    document.addEventListener("visibilitychange", followFocus, { signal });
    for (const type of INPUT_EVENTS)
      window.addEventListener(type, () => clock.input(Date.now()), { signal, passive: true });
    return () => listening.abort();
  }, [clock]);
  return () => clock.read(Date.now());
}
