import {
  MISSES_LISTED,
  type Miss,
  NO_ERROR,
  proportion,
  type Rating,
  type RatingProbs,
  type ScoreRecord,
  type Statistic,
  type StepFigure,
  type StepOptions,
  type StepResult,
} from "@stepmark/core";
import { predictFirstError } from "../first-error/predict-first-error.ts";
import { stepScoresOf } from "../reduce-scores.ts";
import { topK } from "../selection/top-k.ts";
import { rankSteps, type ScoresByClass } from "./auc.ts";
import { MAX_CLUSTERS, statisticOfCounts } from "./clustered-interval.ts";

interface RatedSolution {
  id: number;
  firstError: number;
  alsoAccepted?: readonly number[];
  ratings: readonly (Rating | null)[];
  score?: Pick<ScoreRecord, "stepScores" | "ratingProbs" | "predictedFirstError">;
}

interface StepEvaluation {
  /** Returns whether the solution takes part. */
  add(solution: RatedSolution): boolean;
  /** `misses` has the worst of each figure's misses, worst first. */
  result(): StepResult & { misses: Record<StepFigure, Miss[]> };
}

/** `matched` steps have the same of three ratings. The others count by class: as labelled, as predicted, and as both. */
const COUNTS = ["steps", "matched", "good", "bad", "saidGood", "saidBad", "bothGood", "bothBad"] as const;
type Counts = Record<(typeof COUNTS)[number], number>;
type Cluster = Counts & { scores: ScoresByClass };

/**
 * The figures of step-labelled benchmarks, over all rated steps pooled. Step and first-error accuracy are
 * AgentProcessBench's, the mean F1 is PRMBench's PRMScore, and AUC is MR-MATH's.
 */
export function stepEvaluation({
  threshold,
  neutral,
  scoredOnly,
}: Pick<StepOptions, "threshold" | "neutral" | "scoredOnly">): StepEvaluation {
  const clusters: Cluster[] = [];
  const totals = { solutions: 0, steps: 0, unscoredSolutions: 0, unscoredSteps: 0, unmatchableSteps: 0 };
  const [ratingMisses, firstErrorMisses, classMisses] = [worstMisses(), worstMisses(), worstMisses()];
  // Which steps are out of rank is known only at the end, so the likeliest of each class are kept.
  const suspects = { good: worstMisses(), bad: worstMisses() };

  function add({ id, firstError, alsoAccepted = [], ratings, score }: RatedSolution): boolean {
    // A neutral step is never a first error, whatever class it counts in.
    const predicted = score
      ? predictFirstError({ ...score, stepScores: stepScoresOf(score) }, threshold)
      : null;
    if (predicted === null && scoredOnly) return false;
    if (predicted === null) totals.unscoredSolutions++;
    if (![firstError, ...alsoAccepted].includes(predicted ?? NO_ERROR))
      firstErrorMisses.offer(
        { id, step: null, labelled: firstError, predicted, score: null },
        predicted === null ? -1 : 0,
      );

    const index = totals.solutions++ % MAX_CLUSTERS;
    clusters[index] ??= {
      ...(Object.fromEntries(COUNTS.map((key) => [key, 0])) as Counts),
      scores: { good: [], bad: [] },
    };
    const stepScores = (score && stepScoresOf(score, neutral)) ?? [];
    for (const [step, labelled] of ratings.entries()) {
      if (labelled !== null)
        addStep(
          clusters[index],
          { id, step, labelled, score: stepScores[step] ?? null },
          score?.ratingProbs?.[step],
        );
    }
    return true;
  }

  function addStep(
    cluster: Cluster,
    rated: Omit<Miss, "predicted">,
    probs: RatingProbs | null | undefined,
  ): void {
    const { id, step, labelled, score } = rated;
    const isGood = labelled === 1 || (labelled === 0 && neutral === "positive");
    const byThreshold = score === null ? null : score < threshold ? -1 : 1;
    const predicted = probs ? likeliestRating(probs) : byThreshold;
    const miss = { id, step, labelled, predicted, score };
    const offBy = score === null ? -1 : isGood ? 1 - score : score;
    totals.steps++;
    cluster.steps++;
    cluster[isGood ? "good" : "bad"]++;
    if (predicted === labelled) cluster.matched++;
    else ratingMisses.offer(miss, offBy);
    if (byThreshold === (isGood ? 1 : -1)) cluster[isGood ? "bothGood" : "bothBad"]++;
    else classMisses.offer({ id, step, labelled, predicted: byThreshold, score }, offBy);
    if (score === null) {
      totals.unscoredSteps++;
      return;
    }
    if (labelled === 0 && !probs) totals.unmatchableSteps++;
    cluster[byThreshold === 1 ? "saidGood" : "saidBad"]++;
    cluster.scores[isGood ? "good" : "bad"].push(score);
    suspects[isGood ? "good" : "bad"].offer(miss, offBy);
  }

  function result(): ReturnType<StepEvaluation["result"]> {
    const { solutions, steps, unscoredSolutions, unscoredSteps } = totals;
    const hasScores = unscoredSteps < steps;
    const figure = (keys: (keyof Counts)[], of: (counts: number[]) => number): Statistic =>
      hasScores
        ? statisticOfCounts(
            clusters.map((cluster) => keys.map((key) => cluster[key])),
            of,
            steps,
          )
        : { value: null, why: "No rated step has a score." };
    const lacking = (["good", "bad"] as const).find((side) =>
      clusters.every((cluster) => cluster[side] === 0),
    );
    const { auc, placement, misplaced } = rankSteps(clusters.map((cluster) => cluster.scores));
    const outOfRank = worstMisses();
    for (const side of ["good", "bad"] as const) {
      for (const miss of suspects[side].list()) {
        const share = placement(miss.score ?? 0, side);
        if (share < 1) outOfRank.offer(miss, -share);
      }
    }
    const predictions = unscoredSolutions < solutions ? solutions : 0;
    const figures = {
      stepAccuracy: figure(["matched", "steps"], ([matched = 0, all = 0]) => matched / all),
      firstErrorAccuracy: proportion(
        predictions && solutions - firstErrorMisses.count(),
        predictions,
        "No labelled solution has a prediction.",
      ),
      macroF1:
        lacking && hasScores
          ? { value: null, why: `No step is labelled ${lacking}.` }
          : figure(
              ["bothGood", "good", "saidGood", "bothBad", "bad", "saidBad"],
              (counts) => (f1(counts.slice(0, 3)) + f1(counts.slice(3))) / 2,
            ),
      auc,
    };
    return {
      ...totals,
      figures,
      missed: {
        stepAccuracy: ratingMisses.count(),
        firstErrorAccuracy: firstErrorMisses.count(),
        macroF1: classMisses.count(),
        auc: misplaced,
      },
      misses: {
        stepAccuracy: ratingMisses.list(),
        firstErrorAccuracy: firstErrorMisses.list(),
        macroF1: classMisses.list(),
        auc: outOfRank.list(),
      },
    };
  }

  return { add, result };
}

function f1([both = 0, labelled = 0, predicted = 0]: number[]): number {
  return both === 0 ? 0 : (2 * both) / (labelled + predicted);
}

/** A tie goes to the higher rating, as a score at the threshold does. */
function likeliestRating(probs: RatingProbs): Rating {
  return probs[1] >= Math.max(probs[0], probs[-1]) ? 1 : probs[0] >= probs[-1] ? 0 : -1;
}

/** Counts misses, and keeps the worst. Among equals, the first comes first. */
function worstMisses(): { offer(miss: Miss, severity: number): void; count(): number; list(): Miss[] } {
  const worst = topK<{ id: number; miss: Miss }>(MISSES_LISTED);
  let count = 0;
  return {
    offer: (miss, severity) => worst.offer({ id: count++, miss }, severity),
    count: () => count,
    list: () => worst.best().map(({ miss }) => miss),
  };
}
