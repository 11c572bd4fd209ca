import { type NeutralReading, type Reduction, UserError } from "@stepmark/core";

/** The chance that each step is right. A trace's context steps have null. */
export type StepScores = readonly (number | null)[];

/** A process reward model's scores for one sample. */
interface PrmScores {
  stepScores?: StepScores | null;
  ratingProbs?: readonly (Partial<Record<"-1" | "0" | "1", number>> | null)[] | null;
  prmScore?: number | null;
}

/** Scaling by a power of two loses no digits. */
const SCALE = 2 ** 300;

/** The step scores, from `ratingProbs` where there are any, as only they can tell neutral apart. */
export function stepScoresOf(scores: PrmScores, neutral: NeutralReading = "positive"): StepScores | null {
  if (!scores.ratingProbs) return scores.stepScores ?? null;
  return scores.ratingProbs.map((probs, step) => {
    if (!probs) return null;
    const positive = checkProbability(probs[1] ?? 0, step);
    const neither = checkProbability(probs[0] ?? 0, step);
    // Rounded probabilities can add up to a little over 1.
    return Math.min(1, neutral === "positive" ? positive + neither : positive);
  });
}

/**
 * The natural logarithm of a sample's PRM score: -Infinity for a score of 0, null for no score.
 * `prmScore` is used only where no step is scored. Lightman et al. (2023), "Let's Verify Step by Step".
 */
export function prmLogScore(
  scores: PrmScores,
  { reduce = "product", neutral = "positive" }: { reduce?: Reduction; neutral?: NeutralReading } = {},
): number | null {
  const steps: number[] = [];
  stepScoresOf(scores, neutral)?.forEach((score, step) => {
    if (score !== null) steps.push(checkProbability(score, step));
  });
  if (steps.length === 0)
    return scores.prmScore == null ? null : logProduct([checkProbability(scores.prmScore, null)]);
  if (reduce === "last") return logProduct(steps.slice(-1));
  const ascending = sortAscending(steps);
  return logProduct(reduce === "min" ? ascending.slice(0, 1) : ascending);
}

/** Sorts in place. On a usual solution's few steps, insertion is several times faster than the built-in sorts. */
function sortAscending(values: number[]): number[] {
  if (values.length > 64) return values.sort((a, b) => a - b);
  for (let next = 1; next < values.length; next++) {
    const value = values[next] as number;
    let place = next;
    for (; place > 0 && (values[place - 1] as number) > value; place--)
      values[place] = values[place - 1] as number;
    values[place] = value;
  }
  return values;
}

/**
 * A sum of logarithms would break ties such as 0.9 x 0.8 against 0.72 by rounding. So the factors, which
 * come sorted, are multiplied with a separate exponent, and the last digits are dropped.
 */
function logProduct(factors: number[]): number {
  let product = 1;
  let scalings = 0;
  for (let factor of factors) {
    if (factor === 0) return Number.NEGATIVE_INFINITY;
    for (; factor < 1 / SCALE; scalings++) factor *= SCALE;
    for (product *= factor; product < 1 / SCALE; scalings++) product *= SCALE;
  }
  return Math.log(Number(product.toPrecision(14))) - scalings * Math.log(SCALE);
}

function checkProbability(score: number, step: number | null): number {
  if (score >= 0 && score <= 1) return score;
  const subject = step === null ? "The PRM score" : `The score of step ${step + 1}`;
  throw new UserError("bad-score", `${subject} is ${score}. Give a probability from 0 to 1.`);
}
