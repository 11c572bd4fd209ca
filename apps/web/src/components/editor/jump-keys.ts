import { type Task, takesRating } from "@stepmark/core";
import type { KeyMap } from "../../lib/keys.ts";
import { landmarksOf } from "./landmarks.ts";

/** The keys that move far through a task, from the step `current`. */
export function jumpKeys(task: Task, current: number, goTo: (step: number) => void): KeyMap {
  const jump = (find: () => number | undefined) => (): void => {
    const step = find() ?? -1;
    if (step >= 0) goTo(step);
  };
  const last = (): number => task.steps.findLastIndex(takesRating);
  const first = (): number => task.steps.findIndex(takesRating);
  return {
    Home: jump(first),
    End: jump(last),
    j: jump(() => landmarksOf(task).find((step) => step > current) ?? Math.max(current, last())),
    k: jump(() => landmarksOf(task).findLast((step) => step < current) ?? Math.min(current, first())),
    v: jump(() => task.answerStep),
  };
}
