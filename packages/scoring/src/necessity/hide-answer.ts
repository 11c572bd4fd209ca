import { answerPattern } from "../answers/answer-pattern.ts";
import { findFinalAnswer } from "../answers/find-final-answer.ts";

const BLANK = "[?]";

/**
 * A solution's steps without its final answer, which a model would otherwise copy whatever is removed.
 * The closing steps that state it are dropped, and it is blanked wherever else it stands alone.
 * `given` is the answer that its file gave, for a solution that marks none. Null where there is neither.
 */
export function hideAnswer(
  steps: readonly string[],
  given: string | null = null,
): { stated: string; steps: string[] } | null {
  const stated = findFinalAnswer(steps.slice(-2).join("\n\n")) ?? given?.trim();
  if (!stated) return null;
  const end = steps.findLastIndex((step) => findFinalAnswer(step) === null) + 1;
  const pattern = answerPattern(stated);
  return { stated, steps: steps.slice(0, end).map((step) => step.replace(pattern, BLANK)) };
}
