export { compareAnswers, groupAnswers } from "./answers/compare-answers.ts";
export { findFinalAnswer } from "./answers/find-final-answer.ts";
export type { Comparison } from "./answers/numeric.ts";
