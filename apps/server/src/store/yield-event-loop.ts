import { setImmediate as nextTurn } from "node:timers/promises";

const TURN_MS = 5;

/** Gives a function to await between the parts of a long read, which lets other requests run every few ms. */
export function createEventLoopYielder(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < TURN_MS) return;
    await nextTurn();
    since = performance.now();
  };
}
