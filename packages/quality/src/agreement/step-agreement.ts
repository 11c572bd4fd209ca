import { RATINGS, type Statistic } from "@stepmark/core";
import { gwetAc1, stepShares } from "./gwet-ac1.ts";
import { coincidences, nominalAlpha, ordinalAlpha } from "./krippendorff-alpha.ts";
import { type Choices, sharedSteps } from "./shared-steps.ts";
import { addAll, cell, pairTable, zeros } from "./table.ts";
import { STEP_REASONS, TableTally } from "./table-tally.ts";

export type StepStatistics = {
  alphaNominal: Statistic;
  alphaOrdinal: Statistic;
  /** Alpha with positive and neutral taken as one. */
  alphaNegative: Statistic;
  ac1: Statistic;
  /** In the order of RATINGS. Each pair of ratings of a step is counted in both directions. */
  confusion: number[][];
};

const SCALE = RATINGS.length;

/** Agreement on step ratings, among everyone at once. */
export class StepAgreement {
  private readonly ratings = new TableTally(SCALE);
  private readonly negatives = new TableTally(2);
  private readonly shares = new TableTally(SCALE);
  private readonly confusion = zeros(SCALE ** 2);

  /** Takes each person's ratings of one solution, as places in RATINGS. */
  add(people: readonly Choices[]): void {
    const steps = sharedSteps(people, SCALE);
    const merged = steps.map(([positive = 0, neutral = 0, negative = 0]) => [positive + neutral, negative]);
    this.ratings.add(coincidences(steps, SCALE), steps.length);
    this.negatives.add(coincidences(merged, 2), steps.length);
    this.shares.add(stepShares(steps, SCALE), steps.length);
    const pairs = pairTable(steps, SCALE, () => 1);
    addAll(this.confusion, pairs);
  }

  statistics(): StepStatistics {
    return {
      alphaNominal: this.ratings.statistic(nominalAlpha, STEP_REASONS),
      alphaOrdinal: this.ratings.statistic(ordinalAlpha, STEP_REASONS),
      alphaNegative: this.negatives.statistic(nominalAlpha, {
        ...STEP_REASONS,
        oneCategory:
          "The shared steps are all negative, or none is, so agreement cannot be told from chance.",
      }),
      ac1: this.shares.statistic(gwetAc1, STEP_REASONS),
      confusion: RATINGS.map((_, row) => RATINGS.map((_, column) => cell(this.confusion, row, column))),
    };
  }
}
