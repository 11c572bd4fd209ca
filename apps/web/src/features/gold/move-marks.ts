import { type GoldVerdict, NO_ERROR } from "@stepmark/core";

/**
 * A verdict after its solution's text has been edited. A mark follows its step's text. If that text has changed, it
 * stays at the same position, unless a step that was there before has moved into it.
 */
export function moveMarks(verdict: GoldVerdict, before: string[], after: string[]): GoldVerdict {
  const move = (step: number): number | [] => {
    if (step === NO_ERROR || before[step] === after[step]) return step;
    const moved = after.indexOf(before[step] ?? "");
    if (moved >= 0) return moved;
    const now = after[step];
    return now !== undefined && !before.includes(now) ? step : [];
  };
  const moveAll = (steps: number[]): number[] => [...new Set(steps.flatMap(move))].sort((a, b) => a - b);
  const { firstErrors, negativeSteps } = verdict;
  return {
    ...verdict,
    firstErrors: moveAll(firstErrors),
    negativeSteps: negativeSteps && moveAll(negativeSteps),
  };
}
