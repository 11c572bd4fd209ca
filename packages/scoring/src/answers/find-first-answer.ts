import { answerPattern } from "./answer-pattern.ts";
import { findFinalAnswer } from "./find-final-answer.ts";

/** The closing steps that are searched for the final answer. */
const CLOSING_STEPS = 3;
const MARKUP = String.raw`(?:[\s$*:：]|\\[()[\]])*`;
const AFTER_EQUALS = new RegExp(String.raw`(?:=|\b(?:is|be|gives?|gets?|equals)|[是为得])${MARKUP}$`, "i");
const AFTER_ANSWER = /(?:\\boxed\{|(?:\banswer|答案)[^.。\n\d]{0,30})$/i;
const ENDS_CLAUSE = new RegExp(String.raw`^${MARKUP}(?:[.,;?!。，；？}\n]|$)`);

/**
 * The first step that arrives at the answer which the solution ends with, or null if it states none. The same
 * digits may turn up by chance, so they count only as the result that ends a clause. An answer of one
 * character, or one that the problem mentions, counts only where it is called the answer.
 */
export function findFirstAnswer(problem: string, steps: readonly string[]): number | null {
  const answer = findFinalAnswer(steps.slice(-CLOSING_STEPS).join("\n\n"));
  if (!answer) return null;
  const pattern = answerPattern(answer);
  const isCommon = answer.length < 2 || problem.search(pattern) >= 0;
  const first = steps.findIndex((text) =>
    Array.from(text.matchAll(pattern)).some(({ 0: found, index }) => {
      const before = text.slice(Math.max(0, index - 60), index);
      const after = text.slice(index + found.length, index + found.length + 20);
      return AFTER_ANSWER.test(before) || (!isCommon && AFTER_EQUALS.test(before) && ENDS_CLAUSE.test(after));
    }),
  );
  return first < 0 ? null : first;
}
