import { proportion, type Statistic } from "@stepmark/core";

/** How many solutions of a class there are, and on how many the prediction was right. */
export interface Tally {
  right: number;
  n: number;
}

/** Zheng et al. (2024), "ProcessBench: Identifying Process Errors in Mathematical Reasoning". */
export interface Accuracies {
  errorAccuracy: Statistic;
  correctAccuracy: Statistic;
  /** The harmonic mean of the two. */
  f1: Statistic;
}

export function accuracies(withError: Tally, without: Tally): Accuracies {
  const a = proportion(withError.right, withError.n, "No labelled solution has an error.");
  const b = proportion(without.right, without.n, "No labelled solution is free of errors.");
  const both = { errorAccuracy: a, correctAccuracy: b };
  if (a.value === null) return { ...both, f1: a };
  if (b.value === null) return { ...both, f1: b };
  const n = a.n + b.n;
  if (a.value === 0 || b.value === 0)
    return { ...both, f1: { value: 0, low: 0, high: 2 / (1 / a.high + 1 / b.high), n } };

  // One division of whole numbers, so that equal F1s are equal floats.
  const value = (2 * withError.right * without.right) / (withError.right * b.n + without.right * a.n);
  // 2 / F1 is a sum of two independent terms, whose Wilson limits combine by the method of variance
  // estimates recovery (Zou and Donner 2008).
  const distanceTo = (end: "low" | "high"): number =>
    Math.hypot(1 / a[end] - 1 / a.value, 1 / b[end] - 1 / b.value);
  const [low, high] = [
    2 / (2 / value + distanceTo("low")),
    Math.max(value, 2 / (2 / value - distanceTo("high"))),
  ];
  return { ...both, f1: { value, low, high: Math.min(1, high), n } };
}
