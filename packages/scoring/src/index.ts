export { compareAnswers, groupAnswers } from "./answers/compare-answers.ts";
export { findFinalAnswer } from "./answers/find-final-answer.ts";
export type { Comparison } from "./answers/numeric.ts";
export {
  type BestOfNEvaluation,
  type CurvePoint,
  evaluateBestOfN,
  type SampledProblem,
} from "./best-of-n/evaluate-best-of-n.ts";
export type { ScoredSample } from "./best-of-n/solve-problem.ts";
export { byProblem } from "./by-problem.ts";
export { type Calibration, calibrate, type RatedSolution } from "./first-error/calibrate.ts";
export { evaluateFirstError, type FirstErrorEvaluation } from "./first-error/evaluate-first-error.ts";
export { flawedRightAnswers } from "./first-error/flawed-right-answers.ts";
export {
  DEFAULT_THRESHOLD,
  type JudgedSolution,
  predictFirstError,
} from "./first-error/predict-first-error.ts";
export {
  NEUTRAL_READINGS,
  type NeutralReading,
  type PrmScores,
  prmLogScore,
  REDUCTIONS,
  type Reduction,
  type StepScores,
  stepScoresOf,
} from "./reduce-scores.ts";
export { type Candidate, selectConvincing } from "./selection/select-convincing.ts";
export { type Disagreement, selectDisagreements } from "./selection/select-disagreements.ts";
export { chooseHeldOut, selectUniform } from "./selection/select-uniform.ts";
