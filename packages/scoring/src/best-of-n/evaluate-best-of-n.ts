import { CURVES, type Curve, wilson } from "@stepmark/core";
import type { Id } from "../by-problem.ts";
import { checkCount } from "../check-option.ts";
import { type Chances, hasLogit, type ScoredSample, solveProblem } from "./solve-problem.ts";

export interface SampledProblem {
  id: Id;
  samples: readonly ScoredSample[];
  /** The metadata value to break the result down by. */
  group?: string | null;
}

interface CurvePoint {
  n: number;
  accuracy: number;
  low: number;
  high: number;
  /** How many problems have fewer than `n` samples. */
  short: number;
}

interface Summary {
  problems: number;
  curves: Partial<Record<Curve, CurvePoint[]>>;
}

interface BestOfNEvaluation extends Summary {
  samples: number;
  /** Samples whose answer could not be graded. They count as wrong. */
  ungradedSamples: number;
  /** Problems left out because none of their samples is graded. */
  ungradedProblems: number;
  /** Empty unless a problem has a group. Those without one come last, under null. */
  breakdown: ({ group: string | null } & Summary)[];
}

interface Solved {
  group: string | null;
  size: number;
  ns: number[];
  chances: Chances;
  /** The chance of solving the problem with a sample picked at random. */
  randomPick: number;
}

/**
 * The share of problems solved by each way of choosing among N samples. `ns` defaults to the powers of two
 * and the largest number of samples.
 *
 * Every problem counts equally at every N. One with fewer than N samples chooses among all that it has, so all
 * points describe the same problems. For the same reason, a problem that lacks a curve's data picks at random.
 * The vote is weighted by PRM score, else by ORM score, which is read as a logit if any lies outside 0 to 1.
 */
export function evaluateBestOfN(
  problems: Iterable<SampledProblem>,
  options: { ns?: readonly number[]; seed?: Id } = {},
): BestOfNEvaluation {
  const asked = options.ns && [...new Set(options.ns)].sort((a, b) => a - b);
  for (const n of asked ?? []) checkCount("N", n);
  const solved: Solved[] = [];
  const counts = { samples: 0, ungradedSamples: 0, ungradedProblems: 0 };
  let [largest, logits] = [1, false];

  for (const { id, samples, group = null } of problems) {
    const size = samples.length;
    const ungraded = samples.filter(({ isCorrect }) => isCorrect === null).length;
    if (ungraded === size) {
      counts.ungradedProblems++;
      continue;
    }
    counts.samples += size;
    counts.ungradedSamples += ungraded;
    largest = Math.max(largest, size);
    logits ||= samples.some(hasLogit);
    const ns = [...new Set((asked ?? defaultNs(size)).map((n) => Math.min(n, size)))];
    const randomPick = samples.filter(({ isCorrect }) => isCorrect).length / size;
    solved.push({
      group,
      size,
      ns,
      randomPick,
      chances: solveProblem(samples, ns, `${options.seed ?? 0}:${id}`),
    });
  }

  const groups = new Map<string | null, Solved[]>();
  for (const problem of solved) {
    if (logits) problem.chances.weighted = problem.chances.weightedByLogits;
    if (!groups.get(problem.group)?.push(problem)) groups.set(problem.group, [problem]);
  }
  const ns = asked ?? defaultNs(largest);
  const names = [...groups.keys()]
    .filter((group) => group !== null)
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const breakdown = (names.length > 0 && groups.has(null) ? [...names, null] : names).map((group) => ({
    group,
    ...summarise(groups.get(group) ?? [], ns),
  }));
  return { ...summarise(solved, ns), ...counts, breakdown };
}

function defaultNs(size: number): number[] {
  const ns = [];
  for (let n = 1; n < size; n *= 2) ns.push(n);
  return [...ns, size];
}

function summarise(solved: Solved[], ns: number[]): Summary {
  const curves: Summary["curves"] = {};
  for (const method of CURVES) {
    if (!solved.some(({ chances }) => chances[method])) continue;
    curves[method] = ns.map((n) => {
      let [sum, short] = [0, 0];
      for (const problem of solved) {
        sum += problem.chances[method]?.[problem.ns.indexOf(Math.min(n, problem.size))] ?? problem.randomPick;
        if (problem.size < n) short++;
      }
      // A chance varies less than a yes or no with the same mean, so Wilson's interval errs on the wide side.
      return { n, accuracy: sum / solved.length, ...wilson(sum, solved.length), short };
    });
  }
  return { problems: solved.length, curves };
}
