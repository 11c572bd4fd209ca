/** An accumulator: it takes solutions one at a time and keeps none, so one pass can feed several measures. */
export interface RunningMeasure<Solution, Result> {
  add(solution: Solution): void;
  result(): Result;
}
