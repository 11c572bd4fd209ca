/** Takes solutions one at a time and keeps none, so that one pass over a project can feed several measures. */
export interface RunningMeasure<Solution, Result> {
  add(solution: Solution): void;
  result(): Result;
}
