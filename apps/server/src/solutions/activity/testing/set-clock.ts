import { onTestFinished, vi } from "vitest";

/** Stops the calendar's clock at a moment, until the test ends. Timers still run. */
export function setClock(moment) {
  vi.setSystemTime(new Date(moment));
  onTestFinished(() => void vi.useRealTimers());
}
